"""Give each name its key. Of two that differ only in case the older has it, and both log in."""

from typing import Any

from django.db import migrations

from accounts.models import username_key


def key_names(apps: Any, schema_editor: Any) -> None:
    users, taken = apps.get_model("accounts", "User").objects, set()
    for user_id, name in list(
        users.filter(is_guest=False).order_by("id").values_list("id", "username")
    ):
        if (key := username_key(name)) not in taken:
            users.filter(pk=user_id).update(name_key=key)
            taken.add(key)


def list_addresses(apps: Any, schema_editor: Any) -> None:
    """Put each address in allauth's list, where its owner can confirm it."""
    addresses = apps.get_model("account", "EmailAddress").objects
    for user in apps.get_model("accounts", "User").objects.exclude(email=""):
        addresses.get_or_create(user=user, email=user.email.lower())


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_repeats_mail_and_names"),
        ("account", "0009_emailaddress_unique_primary_email"),
    ]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (key_names, list_addresses)
    ]
