from django.apps.registry import Apps
from django.db import migrations

from games.ratings.editions import edition_of


def fill_editions(apps: Apps, schema_editor: object) -> None:
    sealed = apps.get_model("games", "Game").objects.filter(status="finished")
    prompted = sealed.filter(setup__has_key="prompt_version")
    for pk, version in list(prompted.values_list("pk", "setup__prompt_version")):
        sealed.filter(pk=pk).update(edition=edition_of(str(version)))


class Migration(migrations.Migration):
    dependencies = [("games", "0002_prompt_editions")]

    operations = [migrations.RunPython(fill_editions, migrations.RunPython.noop)]
