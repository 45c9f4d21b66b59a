"""A prepared query gives what the same queryset would."""

import uuid

from django.db.models import BigIntegerField, CharField, F

from campaigns.prepared import Prepared, blank
from characters.models import Character
from tests.support import HOSTILE


def stored_fields(character):
    return {field.attname: getattr(character, field.attname) for field in Character._meta.fields}


def test_every_field_is_read_as_django_reads_it(table):
    character = table.approved()
    by_id = Prepared(Character.objects.filter(pk=blank("id")))

    found = by_id.first(id=character.id)

    assert stored_fields(found) == stored_fields(character)
    assert list(found.data["build"]["bought"]) == list(character.data["build"]["bought"])
    assert by_id.first(id=uuid.uuid4()) is None


def test_blanks_are_filled_in_anew_each_time_and_stay_text(table):
    first, second, _ = table.add(), table.add("elf-mage"), table.add(role="npc")
    owner, role = blank("owner", BigIntegerField), blank("role", CharField)
    query = Prepared(Character.objects.filter(owner=owner, role=role).order_by("created_at"))

    assert query.all(owner=table.owner.user.pk, role="pc") == [first, second]
    assert query.all(owner=table.owner.user.pk, role="pc", limit=1) == [first]
    assert query.all(owner=table.gm.user.pk, role="pc") == []
    assert query.all(owner=table.owner.user.pk, role=f"pc' OR '%s'='%s{HOSTILE}") == []


def test_annotations_are_set_and_what_was_left_out_is_loaded_when_asked_for(
    table, django_assert_num_queries
):
    character = table.add()
    query = Prepared(Character.objects.only("role").annotate(owner_name=F("owner__username")))

    with django_assert_num_queries(1):
        found = query.first()
        assert (found.role, found.owner_name) == ("pc", "alice")
    assert found.data == character.data
