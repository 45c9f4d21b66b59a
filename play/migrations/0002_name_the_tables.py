from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("play", "0001_initial"), ("characters", "0012_hand_models_to_play_and_party")]

    operations = [
        migrations.AlterModelTable("SceneState", None),
        migrations.AlterModelTable("LogEntry", None),
        migrations.AlterModelTable("UnreviewedChange", None),
        migrations.RemoveField("SceneState", "revision"),
    ]
