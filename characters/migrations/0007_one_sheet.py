import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0006_edits_on_offer"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="award",
            options={"ordering": ["made_at", "key"]},
        ),
        migrations.AddField(
            model_name="award",
            name="key",
            field=models.CharField(default="", max_length=32),
        ),
        migrations.AddField(
            model_name="character",
            name="earlier_house_rules",
            field=models.JSONField(
                blank=True,
                help_text="From before a campaign, until its player has chosen.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="notice_to_gm",
            field=models.TextField(blank=True, help_text="What an upgrade changed. Shown once."),
        ),
        migrations.AddField(
            model_name="character",
            name="overtaken",
            field=models.TextField(
                blank=True, help_text="What play has taken out of the proposal."
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="proposal",
            field=models.JSONField(
                blank=True,
                help_text="Once approved: the choices as the wizard has changed them.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="edit",
            name="in_play",
            field=models.BooleanField(
                default=False, help_text="Then the log undoes it, not the wizard."
            ),
        ),
        migrations.AddField(
            model_name="revision",
            name="reversal",
            field=models.JSONField(
                default=list, help_text="The patches that take its approval back."
            ),
        ),
        migrations.AlterField(
            model_name="award",
            name="made_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AlterField(
            model_name="character",
            name="data",
            field=models.JSONField(help_text="The current choices. Nothing derived is stored."),
        ),
        migrations.AlterField(
            model_name="comment",
            name="made_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AlterField(
            model_name="edit",
            name="inverse",
            field=models.JSONField(default=list, help_text="The patches that take it back."),
        ),
        migrations.AlterField(
            model_name="edit",
            name="made_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AlterField(
            model_name="edit",
            name="operations",
            field=models.JSONField(default=list),
        ),
        migrations.AlterField(
            model_name="event",
            name="made_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AlterField(
            model_name="playentry",
            name="made_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AlterField(
            model_name="revision",
            name="made_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AlterField(
            model_name="revision",
            name="state",
            field=models.CharField(
                choices=[
                    ("submitted", "Submitted"),
                    ("approved", "Approved"),
                    ("changes", "Changes requested"),
                    ("withdrawn", "Withdrawn"),
                    ("taken_back", "Approved, then taken back"),
                    ("kept", "Draft"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="waiverrequest",
            name="character",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="waiver_requests",
                to="characters.character",
            ),
        ),
        migrations.CreateModel(
            name="GrantedWaiver",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("problem", models.JSONField()),
                ("reason", models.TextField()),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="granted_waivers",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="UnreviewedChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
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
                        related_name="%(class)ss",
                        to="characters.character",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="characters.playentry",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "abstract": False,
            },
        ),
    ]
