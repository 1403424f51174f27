from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0005_sample_matches'),
    ]

    operations = [
        migrations.AddField(
            model_name='game',
            name='pause_code',
            field=models.CharField(blank=True, db_default='', max_length=30),
        ),
    ]
