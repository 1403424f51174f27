"""Queue the work that corrects what 0.1 computed. Workers take it up when they start."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Q


def queue_jobs(apps: Apps, schema_editor: object) -> None:
    jobs = apps.get_model("arena", "Job").objects.exclude(status="done")
    # Only people and imports can have been scored on beliefs that they were never asked for.
    seats = apps.get_model("games", "SeatScore").objects.filter(
        Q(player__kind="human") | Q(score__game__origin="imported"),
        Q(first_order__isnull=False) | Q(second_order__isnull=False),
    )
    for game_id in set(seats.values_list("score_id", flat=True)):
        jobs.get_or_create(stage="score", subject=game_id, defaults={"game_id": game_id})
    # Stored standings do not name their editions yet.
    if apps.get_model("games", "Game").objects.exclude(edition="").exists():
        jobs.get_or_create(stage="rate", subject="standings")


class Migration(migrations.Migration):
    dependencies = [("arena", "0001_initial"), ("games", "0003_fill_editions")]

    operations = [migrations.RunPython(queue_jobs, migrations.RunPython.noop)]
