"""Queue a fit of the standings, which begins by scoring the games of an older scorer again."""

from django.apps.registry import Apps
from django.db import migrations


def queue_fit(apps: Apps, schema_editor: object) -> None:
    if apps.get_model("games", "Score").objects.filter(scorer_version__lt=2).exists():
        jobs = apps.get_model("arena", "Job").objects.exclude(status="done")
        jobs.update_or_create(stage="rate", subject="standings", defaults={"status": "queued"})


class Migration(migrations.Migration):
    dependencies = [("arena", "0003_error_codes")]

    operations = [migrations.RunPython(queue_fit, migrations.RunPython.noop)]
