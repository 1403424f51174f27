"""The `wolfcast` command, which is also `manage.py`."""

import atexit
import gc
import os
import sys

# These look at or change the schema themselves, or have no use for it.
_LEAVE_DATABASE_ALONE = {
    "check",
    "compilemessages",
    "help",
    "makemessages",
    "makemigrations",
    "migrate",
    "restore",
    "showmigrations",
    "sqlmigrate",
}
# Scripts run these once for each game, so their start counts.
_ONLY_READ = {"export_game", "list_games", "verify"}


def main() -> None:
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    settings = os.environ.setdefault("DJANGO_SETTINGS_MODULE", "arena.settings")
    if command in _ONLY_READ and settings == "arena.settings":
        os.environ["DJANGO_SETTINGS_MODULE"] = "arena.settings.reading"
    # Code is never garbage, yet searching it for some took a quarter of a short command's time.
    gc.disable()
    atexit.register(gc.freeze)
    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line
    from django.db import DatabaseError

    from arena.home import migrate_embedded_database

    only_asks = command.startswith("-") or not {"-h", "--help"}.isdisjoint(sys.argv)
    try:
        django.setup()
        gc.freeze()
        gc.enable()
        if sys.argv[1:] in ([], ["help"], ["--help"], ["-h"]):
            print(_overview())
            return
        if sys.argv[1:] in (["version"], ["--version"]):
            from importlib.metadata import version

            print(version("wolfcast"))
            return
        if command not in _LEAVE_DATABASE_ALONE and not only_asks:
            migrate_embedded_database()
        execute_from_command_line(["wolfcast", *sys.argv[1:]])
    except ImproperlyConfigured as error:
        sys.exit(f"Error: {error}")
    except DatabaseError as error:
        if "--traceback" in sys.argv:
            raise
        from arena.outages import outage_behind

        unknown = f"the database cannot be used: {str(error).strip()}\nRun `wolfcast doctor`."
        sys.exit(f"Error: {outage_behind(error) or unknown}")
    except KeyboardInterrupt:
        sys.exit(130)


def _overview() -> str:
    """Wolfcast's own commands. Django's list would bury them among forty others."""
    from django.core.management import get_commands, load_command_class

    ours = sorted(name for name, app in get_commands().items() if app == "arena")
    lines = [
        f"  {name:<15}{load_command_class('arena', name).help.split('. ')[0]}" for name in ours
    ]
    return "\n".join(
        [
            "Usage: wolfcast COMMAND [--help]\n",
            *(line.removesuffix(".") for line in lines),
            "\nDjango's commands work too, such as migrate and createsuperuser.",
            "`wolfcast help --commands` names them all.",
        ]
    )
