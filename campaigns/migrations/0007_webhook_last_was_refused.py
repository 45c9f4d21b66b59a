from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0006_campaign_aspects"),
    ]

    operations = [
        migrations.AddField(
            model_name="webhook",
            name="last_was_refused",
            field=models.BooleanField(default=False),
        ),
    ]
