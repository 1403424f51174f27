from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0007_rounds'),
    ]

    operations = [
        migrations.AddField(
            model_name='game',
            name='held',
            field=models.BooleanField(db_default=False, default=False, help_text='Sent by a partner, and not accepted yet.'),
        ),
        migrations.AddField(
            model_name='tournament',
            name='public_records',
            field=models.BooleanField(db_default=False, default=False, editable=False, verbose_name='public records'),
        ),
    ]
