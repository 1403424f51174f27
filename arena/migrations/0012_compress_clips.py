"""Have a worker compress the spoken lines, which release 0.1 stored as WAV."""

from django.apps.registry import Apps
from django.db import migrations


def queue_compressing(apps: Apps, schema_editor: object) -> None:
    if apps.get_model("media", "Recording").objects.exists():
        jobs = apps.get_model("arena", "Job").objects.exclude(status="done")
        jobs.update_or_create(stage="compress", subject="clips", defaults={"status": "queued"})


class Migration(migrations.Migration):

    dependencies = [('arena', '0011_code_old_causes')]

    operations = [migrations.RunPython(queue_compressing, migrations.RunPython.noop)]
