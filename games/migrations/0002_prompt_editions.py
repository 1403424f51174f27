from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='game',
            name='edition',
            field=models.CharField(blank=True, help_text='Of the prompts, once sealed.', max_length=10),
        ),
        migrations.AddField(
            model_name='standing',
            name='editions',
            field=models.JSONField(default=list, help_text="Of its games' prompts."),
        ),
        migrations.AddField(
            model_name='standings',
            name='edition',
            field=models.CharField(blank=True, max_length=10),
        ),
        migrations.AddField(
            model_name='standings',
            name='editions',
            field=models.JSONField(default=list, help_text="Of its games' prompts."),
        ),
    ]
