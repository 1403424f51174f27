from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("summaries", "0003_mistakes")]

    operations = [
        migrations.AddField(
            model_name="reading",
            name="read_at",
            field=models.DateTimeField(auto_now=True, db_index=True),
        ),
    ]
