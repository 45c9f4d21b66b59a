import pytest

from rules.engine.operations import Add, Conflict, Remove, Set, apply

DATA = {"name": "Twix", "gear": [{"id": "a", "name": "Knife"}]}


def test_a_set_lands_on_the_old_value_and_leaves_its_input_alone():
    applied = apply(DATA, [Set(path=("gear", "a", "name"), old="Knife", new="Sword")])

    assert applied.data["gear"] == [{"id": "a", "name": "Sword"}]
    assert DATA["gear"][0]["name"] == "Knife"


def test_several_operations_deep_inside_leave_their_input_alone():
    data = {"gear": [{"id": "a", "mods": [{"id": "m"}]}, {"id": "b", "mods": []}]}
    operations = [
        Remove(path=("gear", "a", "mods", "m")),
        Add(path=("gear", "b", "mods"), item={"id": "n"}),
        Set(path=("gear", "b", "mods", "n", "name"), new="Scope"),
    ]

    applied = apply(data, operations)

    assert [item["mods"] for item in applied.data["gear"]] == [[], [{"id": "n", "name": "Scope"}]]
    assert [item["mods"] for item in data["gear"]] == [[{"id": "m"}], []]


@pytest.mark.parametrize(
    "operation",
    [
        Set(path=("name",), old="Twix", new="Mars"),
        Add(path=("gear",), item={"id": "b"}),
        Remove(path=("gear", "a")),
    ],
)
def test_repeating_an_operation_changes_nothing(operation):
    once = apply(DATA, [operation])
    twice = apply(once.data, [operation])

    assert once.data != DATA
    assert (twice.data, twice.inverse) == (once.data, [])


def test_a_set_on_a_changed_value_reports_what_is_stored():
    with pytest.raises(Conflict) as raised:
        apply(DATA, [Set(path=("name",), old="Mars", new="Bounty")])

    assert raised.value.stored == "Twix"


def test_a_set_inside_a_removed_item_says_so():
    with pytest.raises(Conflict) as raised:
        apply(DATA, [Set(path=("gear", "z", "name"), old="", new="Rope")])

    assert raised.value.removed
