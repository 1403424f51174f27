"""Have a worker give the published matches their posters, and their new search terms."""

from django.apps.registry import Apps
from django.db import migrations


def queue_relisting(apps: Apps, schema_editor: object) -> None:
    if apps.get_model("arena", "Match").objects.filter(status="published").exists():
        jobs = apps.get_model("arena", "Job").objects.exclude(status="done")
        jobs.update_or_create(stage="relist", subject="matches", defaults={"status": "queued"})


class Migration(migrations.Migration):

    dependencies = [('arena', '0008_editions')]

    operations = [migrations.RunPython(queue_relisting, migrations.RunPython.noop)]
