from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("common", "0001_initial"), ("accounts", "0007_hand_models_to_common")]

    operations = [
        migrations.AlterModelTable("RateLimit", None),
        migrations.AlterModelTable("SentForm", None),
    ]
