"""Hold the games of partners that no editor has published, and name the bots on cards."""

from django.apps.registry import Apps
from django.db import migrations, models


def hold_submissions(apps: Apps, schema_editor: object) -> None:
    sent = apps.get_model("games", "Game").objects.filter(submissions__brought_game=True)
    if sent.filter(match__published_at=None).update(held=True):
        jobs = apps.get_model("arena", "Job").objects.exclude(status="done")
        jobs.update_or_create(stage="rate", subject="standings", defaults={"status": "queued"})


def name_bots(apps: Apps, schema_editor: object) -> None:
    for match in apps.get_model("arena", "Match").objects.exclude(live=None).iterator():
        players = apps.get_model("games", "Player").objects.filter(game=match.pk).order_by("seat")
        match.card["bots"] = [(p.model or None) if p.kind == "bot" else None for p in players]
        match.save(update_fields=["card"])


class Migration(migrations.Migration):

    dependencies = [
        ('arena', '0004_scorer_2'),
        ('games', '0008_public_records'),
    ]

    operations = [
        migrations.AlterField(
            model_name='historyentry',
            name='action',
            field=models.CharField(choices=[('generated', 'Generated a draft'), ('edited', 'Saved a draft'), ('reverted', 'Went back to an earlier revision'), ('signed_off', 'Signed a line off'), ('submitted', 'Submitted it for review'), ('sent_back', 'Asked for changes'), ('scheduled', 'Scheduled it'), ('unscheduled', 'Cancelled the schedule'), ('published', 'Published it'), ('withdrawn', 'Withdrew it'), ('accepted', 'Accepted it for the leaderboard'), ('featured', 'Featured it'), ('unfeatured', 'Stopped featuring it'), ('links_ended', 'Ended its preview links')], max_length=20),
        ),
        migrations.RunPython(hold_submissions, migrations.RunPython.noop),
        migrations.RunPython(name_bots, migrations.RunPython.noop),
    ]
