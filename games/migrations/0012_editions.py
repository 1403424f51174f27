import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0011_earlier_ranks"),
    ]

    operations = [
        migrations.CreateModel(
            name="Translation",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="translation",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("words", models.JSONField(default=dict, help_text="By the original's words.")),
                (
                    "translators",
                    models.JSONField(default=list, help_text="The names of the models."),
                ),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="original",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="games.game",
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="origin",
            field=models.CharField(
                choices=[
                    ("played", "Played"),
                    ("imported", "Imported"),
                    ("sample", "Sample"),
                    ("edition", "Edition"),
                ],
                max_length=10,
                verbose_name="origin",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(("original__isnull", False)),
                fields=("original", "language"),
                name="edition_once",
            ),
        ),
    ]
