from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0003_fill_editions'),
    ]

    operations = [
        migrations.AddField(
            model_name='contestant',
            name='learned_limit',
            field=models.PositiveIntegerField(editable=False, help_text='The tokens that its replies were found to need.', null=True),
        ),
        migrations.AddField(
            model_name='modelcall',
            name='set_aside',
            field=models.BooleanField(default=False, help_text='Its question is asked again, where others get the stored reply.'),
        ),
    ]
