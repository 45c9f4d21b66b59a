"""State the availability setting of each campaign that relied on its default, which has changed.

Django migrates this app before `characters`, whose migration 0008 needs the setting to carry waivers
over. That cannot be a dependency, since some databases are past 0008 already.
"""

from typing import Any

from django.db import migrations


def keep_the_setting(apps: Any, schema_editor: Any) -> None:
    campaigns = apps.get_model("campaigns", "Campaign").objects.filter(game_slug="shadowfate")
    for campaign_id in list(campaigns.values_list("id", flat=True)):
        rules = campaigns.get(pk=campaign_id).rules
        house_rules = {"convert_availability": False} | (rules.get("house_rules") or {})
        campaigns.filter(pk=campaign_id).update(rules=rules | {"house_rules": house_rules})


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0003_campaign_state_version")]

    operations = [migrations.RunPython(keep_the_setting, migrations.RunPython.noop)]
