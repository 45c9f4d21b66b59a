from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0007_hand_models_to_common")]

    operations = [
        migrations.RenameModel("QueuedMail", "QueuedMessage"),
        migrations.AddField(
            "queuedmessage",
            "sender",
            models.CharField(default="mail", help_text="A key of MESSAGE_SENDERS.", max_length=10),
        ),
        migrations.AlterField(
            "queuedmessage",
            "to",
            models.CharField(help_text="A mail address, or a campaign's id.", max_length=254),
        ),
    ]
