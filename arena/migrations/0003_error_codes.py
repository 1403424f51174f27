from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('arena', '0002_score_again'),
    ]

    operations = [
        migrations.AddField(
            model_name='job',
            name='error_code',
            field=models.CharField(blank=True, db_default='', max_length=30),
        ),
    ]
