from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0005_discord")]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="aspects",
            field=models.JSONField(
                blank=True, default=dict, help_text="Its issues and other aspects."
            ),
        )
    ]
