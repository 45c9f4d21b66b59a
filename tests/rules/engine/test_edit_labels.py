"""An edit in a few words, as Undo and History show it."""

import pytest

from rules.engine.edit_labels import edit_label, typing_label
from rules.engine.operations import Set
from tests.support import draft

ZIP_GUN = {"id": "a", "name": "Zip Gun", "price": 1, "availability": 0, "kind": "weapon"}
RUNNER = draft(gear=[ZIP_GUN], contacts=[{"id": "b", "name": "Mags", "aspects": [{"id": "c"}]}])
HERO = draft(
    "socc", phases=[{"id": "a", "aspects": [{"id": "b"}]}], gadgets=[{"id": "c", "name": "Arm"}]
)


@pytest.mark.parametrize(
    ("sheet", "path", "label"),
    [
        (RUNNER, "gear a ap", "edit the AP of Zip Gun"),
        (RUNNER, "gear a name", "edit the name of gear item 1"),
        (RUNNER, "contacts b aspects c text", "edit aspect 1 of Mags"),
        (RUNNER, "high_concept", "edit high concept"),
        (RUNNER, "choices human_skill", "edit the Human’s free skill"),
        (HERO, "phases a story", "edit the story of phase 1"),
        (HERO, "phases a aspects b text", "edit aspect 1 of phase 1"),
        (HERO, "gadgets c body_part", "edit the body part of Arm"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_typing_is_named_by_what_was_typed_in(sheet, path, label):
    assert typing_label(sheet.document, ("build", *path.split())) == label


def test_a_house_rule_is_named_by_its_title():
    change = Set(path=("house_rules", "max_stunts"), old=5, new=6)

    assert edit_label(RUNNER.document, [change]) == "raise “Most stunts”"
