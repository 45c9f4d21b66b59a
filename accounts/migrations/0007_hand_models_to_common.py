from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("accounts", "0006_key_existing_names"), ("common", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel("SentForm"), migrations.DeleteModel("Tally")]
        )
    ]
