"""Fill in who may read each move and who set each standing, and erase moves that are nobody's."""

from typing import Any

from django.db import migrations


def settle(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("characters", "PlayEntry").objects
    entries.filter(campaign__open_sheets=True, character__role="pc").update(was_open=True)
    entries.filter(campaign=None, was_in_campaign=True).delete()
    entries.filter(author=None, is_hidden=True, was_in_campaign=True).delete()

    notes = apps.get_model("characters", "GmNote").objects
    characters = apps.get_model("characters", "Character").objects.exclude(campaign=None)
    for character in characters.exclude(standing="active"):
        marks = character.events.filter(text=f"marked the character {character.standing}")
        if (last := marks.order_by("id").last()) and last.author_id != character.owner_id:
            notes.update_or_create(
                character=character,
                campaign=character.campaign,
                defaults={"standing": character.standing},
            )


class Migration(migrations.Migration):
    dependencies = [("characters", "0010_decisions_stand")]

    operations = [migrations.RunPython(settle, migrations.RunPython.noop)]
