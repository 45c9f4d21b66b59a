"""Take over the tables of models that another app had. No row is touched."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import common.fields


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0011_settle_old_rows"),
        ("campaigns", "0002_standin"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="SceneState",
                    fields=[
                        (
                            "campaign",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.CASCADE,
                                primary_key=True,
                                related_name="scene_state",
                                serialize=False,
                                to="campaigns.campaign",
                            ),
                        ),
                        ("data", common.fields.OrderedJSONField(default=dict)),
                        ("revision", models.PositiveBigIntegerField(default=0)),
                    ],
                    options={"db_table": "characters_tablestate"},
                ),
                migrations.CreateModel(
                    name="LogEntry",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        (
                            "token",
                            models.CharField(
                                db_index=True,
                                help_text="Shared by all that one request did.",
                                max_length=32,
                            ),
                        ),
                        ("data", common.fields.OrderedJSONField()),
                        (
                            "state",
                            models.CharField(
                                choices=[
                                    ("stands", "Stands"),
                                    ("invoked", "Made again with an invoke"),
                                    ("undone", "Undone"),
                                ],
                                default="stands",
                                max_length=10,
                            ),
                        ),
                        (
                            "is_hidden",
                            models.BooleanField(
                                default=False, help_text="For its author and the GMs only."
                            ),
                        ),
                        (
                            "was_in_campaign",
                            models.BooleanField(
                                help_text="Then its GM's lines are never a player's."
                            ),
                        ),
                        (
                            "was_open",
                            models.BooleanField(
                                default=False,
                                help_text="Whether the other players could see its character's sheet.",
                            ),
                        ),
                        ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                        (
                            "author",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
                                related_name="+",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                        (
                            "campaign",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
                                related_name="log_entries",
                                to="campaigns.campaign",
                            ),
                        ),
                        (
                            "character",
                            models.ForeignKey(
                                help_text="None for a move on the scene.",
                                null=True,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="log_entries",
                                to="characters.character",
                            ),
                        ),
                        (
                            "follows",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
                                related_name="+",
                                to="play.logentry",
                            ),
                        ),
                        (
                            "undone_by",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
                                related_name="+",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                    ],
                    options={
                        "verbose_name_plural": "log entries",
                        "ordering": ["-id"],
                        "db_table": "characters_playentry",
                    },
                ),
                migrations.CreateModel(
                    name="UnreviewedChange",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                        ("label", models.TextField()),
                        ("reversal", models.JSONField(help_text="The patches that take it back.")),
                        (
                            "author",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
                                related_name="+",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                        (
                            "character",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="unreviewed_changes",
                                to="characters.character",
                            ),
                        ),
                        (
                            "entry",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
                                related_name="+",
                                to="play.logentry",
                            ),
                        ),
                    ],
                    options={
                        "ordering": ["id"],
                        "abstract": False,
                        "db_table": "characters_unreviewedchange",
                    },
                ),
                migrations.AddIndex(
                    model_name="logentry",
                    index=models.Index(fields=["campaign", "-id"], name="log_of_a_campaign"),
                ),
                migrations.AddIndex(
                    model_name="logentry",
                    index=models.Index(fields=["character", "-id"], name="log_of_a_character"),
                ),
            ]
        )
    ]
