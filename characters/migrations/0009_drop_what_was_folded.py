from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("characters", "0008_fold_play_into_characters")]

    operations = [
        migrations.RemoveField(model_name="character", name="rebuild_reason"),
        migrations.RemoveField(model_name="waiverrequest", name="for_a_later_rule"),
        migrations.RemoveField(model_name="waiverrequest", name="lapsed"),
    ]
