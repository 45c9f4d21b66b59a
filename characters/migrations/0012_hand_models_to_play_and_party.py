from django.db import migrations, models

MOVED = ["Comment", "GmNote", "UnreviewedChange", "PlayEntry", "TableState"]


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0011_settle_old_rows"),
        ("party", "0001_initial"),
        ("play", "0001_initial"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel(name) for name in MOVED]
        ),
        migrations.RenameField("Character", "play_revision", "state_version"),
        migrations.AlterField(
            "Character",
            "state_version",
            models.PositiveBigIntegerField(
                default=0, editable=False, help_text="Raised by every write. Live pages poll it."
            ),
        ),
    ]
