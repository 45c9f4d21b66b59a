from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_tally"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="stands_in_for",
            field=models.CharField(
                blank=True,
                help_text="A name from a campaign file. Nobody logs in as it.",
                max_length=150,
            ),
        ),
    ]
