from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("party", "0001_initial"), ("characters", "0012_hand_models_to_play_and_party")]

    operations = [
        migrations.AlterModelTable("Comment", None),
        migrations.AlterModelTable("GmNote", None),
    ]
