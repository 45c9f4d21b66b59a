"""Keep each revision's availability setting, and waive what corrected rulings break.

Stored choices and undo patches need nothing, since they have always stated every house rule.
"""

from dataclasses import asdict
from typing import Any

from django.db import migrations

from rules.engine.corrections import excuse_corrected
from rules.engine.problems import Problem, Severity, Waiver
from rules.engine.ruleset import RuleSet
from rules.games import evaluate_under, load_document


def keep_the_setting(apps: Any, schema_editor: Any) -> None:
    revisions = apps.get_model("characters", "Revision").objects
    for revision_id in list(revisions.values_list("id", flat=True)):
        revision = revisions.get(pk=revision_id)
        # Without a campaign's house rules, those in the revision's own choices hold.
        stated = revision.rules.get("house_rules")
        if revision.data["game"] == "shadowfate" and stated is not None:
            revision.rules["house_rules"] = {"convert_availability": False} | stated
            revision.save(update_fields=["rules"])


def waive_what_is_broken(apps: Any, schema_editor: Any) -> None:
    characters = apps.get_model("characters", "Character").objects
    approved = characters.exclude(approved=None).exclude(campaign=None)
    for character_id in list(approved.values_list("id", flat=True)):
        character = characters.get(pk=character_id)
        document, revision = load_document(character.data), character.approved
        rules = RuleSet.model_validate({"house_rules": {}} | character.campaign.rules)
        today = evaluate_under(document, rules, map(_waiver, character.granted_waivers.all()))
        if today.legal:
            continue
        granted = map(_waiver, revision.waivers.filter(state="granted"))
        as_approved = evaluate_under(document, RuleSet.model_validate(revision.rules), granted)
        excused = excuse_corrected(today, as_approved)
        for waiver in excused.waivers:
            character.granted_waivers.create(problem=asdict(waiver.problem), reason=waiver.reason)
        notice = "\n".join(filter(None, (character.notice_to_gm, excused.notice)))
        characters.filter(pk=character_id).update(notice_to_gm=notice)


def _waiver(row: Any) -> Waiver:
    stored = row.problem
    place = stored["rule"], stored["code"], Severity.ERROR, tuple(stored["path"])
    problem = Problem(*place, stored["message"], stored["amount"], stored.get("subject", ""))
    return Waiver(problem, row.reason)


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0004_keep_availability_as_printed"),
        ("characters", "0013_plain_print_job_fields"),
    ]

    operations = [
        migrations.RunPython(keep_the_setting, migrations.RunPython.noop),
        migrations.RunPython(waive_what_is_broken, migrations.RunPython.noop),
    ]
