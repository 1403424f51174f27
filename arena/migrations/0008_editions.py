"""List the stored matches by the language that their players speak."""

from itertools import islice

from django.apps.registry import Apps
from django.db import migrations, models


def index_spoken_languages(apps: Apps, schema_editor: object) -> None:
    match, term, facet = (apps.get_model("arena", name) for name in ("Match", "Term", "Facet"))
    published = match.objects.filter(status="published")
    rows = iter(list(published.values_list("pk", "game__language", "published_at")))
    codes = set()
    while batch := list(islice(rows, 1000)):
        spoken = [(pk, language.partition("-")[0], at) for pk, language, at in batch]
        term.objects.bulk_create(
            (term(match_id=pk, text=f"spoken:{code}", published_at=at) for pk, code, at in spoken),
            ignore_conflicts=True,
        )
        codes |= {code for _, code, _ in spoken}
    for code in codes:
        facet.objects.get_or_create(
            term=f"spoken:{code}", defaults={"labels": {"en": code, "zh": code}}
        )


class Migration(migrations.Migration):
    dependencies = [
        ("arena", "0007_episode_audio"),
    ]

    operations = [
        migrations.AlterField(
            model_name="historyentry",
            name="action",
            field=models.CharField(
                choices=[
                    ("generated", "Generated a draft"),
                    ("edited", "Saved a draft"),
                    ("reverted", "Went back to an earlier revision"),
                    ("signed_off", "Signed a line off"),
                    ("submitted", "Submitted it for review"),
                    ("sent_back", "Asked for changes"),
                    ("scheduled", "Scheduled it"),
                    ("unscheduled", "Cancelled the schedule"),
                    ("published", "Published it"),
                    ("withdrawn", "Withdrew it"),
                    ("accepted", "Accepted it for the leaderboard"),
                    ("featured", "Featured it"),
                    ("unfeatured", "Stopped featuring it"),
                    ("links_ended", "Ended its preview links"),
                    ("followed", "Hid what another edition hides"),
                ],
                max_length=20,
            ),
        ),
        migrations.RunPython(index_spoken_languages, migrations.RunPython.noop),
    ]
