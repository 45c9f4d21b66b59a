from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0002_standin"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="state_version",
            field=models.PositiveBigIntegerField(
                default=0, editable=False, help_text="Raised by every write. Live pages poll it."
            ),
        ),
    ]
