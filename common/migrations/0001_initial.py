"""Take over the tables of models that another app had. No row is touched."""

import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0006_key_existing_names")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="RateLimit",
                    fields=[
                        (
                            "key",
                            models.CharField(
                                help_text="A hash of what and who.",
                                max_length=64,
                                primary_key=True,
                                serialize=False,
                            ),
                        ),
                        ("used", models.PositiveIntegerField()),
                        ("ends_at", models.DateTimeField(db_index=True)),
                    ],
                    options={"db_table": "accounts_tally"},
                ),
                migrations.CreateModel(
                    name="SentForm",
                    fields=[
                        (
                            "key",
                            models.CharField(
                                help_text="A hash of all of it.",
                                max_length=64,
                                primary_key=True,
                                serialize=False,
                            ),
                        ),
                        (
                            "browser",
                            models.CharField(
                                db_index=True, help_text="A hash of its cookie.", max_length=64
                            ),
                        ),
                        (
                            "sent_at",
                            models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                        ),
                        (
                            "ending",
                            models.JSONField(
                                help_text="None while it is being worked on.", null=True
                            ),
                        ),
                    ],
                    options={"db_table": "accounts_sentform"},
                ),
            ]
        )
    ]
