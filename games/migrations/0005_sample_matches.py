from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0004_learned_limits'),
    ]

    operations = [
        migrations.AlterField(
            model_name='game',
            name='origin',
            field=models.CharField(choices=[('played', 'Played'), ('imported', 'Imported'), ('sample', 'Sample')], max_length=10, verbose_name='origin'),
        ),
    ]
