from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0002_campaigns_and_review"),
    ]

    operations = [
        migrations.AddField(
            model_name="edit",
            name="label",
            field=models.TextField(default="", help_text="What it did, in a player's words."),
        ),
        migrations.AddField(
            model_name="edit",
            name="offer",
            field=models.CharField(
                blank=True,
                choices=[("undo", "Undo"), ("redo", "Redo")],
                help_text="The button that would apply its inverse. Blank once that is used or overtaken.",
                max_length=4,
            ),
        ),
        migrations.AddField(
            model_name="edit",
            name="typed",
            field=models.BooleanField(
                default=False,
                help_text="Its inverse takes back the whole run of typing that it ends.",
            ),
        ),
    ]
