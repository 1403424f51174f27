import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0005_sample_matches'),
        ('summaries', '0001_initial'),
    ]

    operations = [
        migrations.AlterField(
            model_name='debatescore',
            name='judge',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='debate_scores', to='games.contestant', verbose_name='judge'),
        ),
    ]
