from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("characters", "0012_hand_models_to_play_and_party")]

    operations = [
        migrations.RenameField("printjob", "order", "request_json"),
        migrations.RenameField("printjob", "heard_at", "heartbeat_at"),
        migrations.RenameField("printjob", "is_quick", "is_single_sheet"),
        migrations.AlterField(
            "printjob",
            "is_single_sheet",
            models.BooleanField(default=True, help_text="Packs have a queue of their own."),
        ),
        migrations.AlterField(
            "printjob",
            "key",
            models.CharField(
                help_text="A hash of the request.", max_length=64, primary_key=True, serialize=False
            ),
        ),
    ]
