"""What programs rely on: commands with their arguments, public routes and variables.

`make snapshots` adds what is new to surface.txt. Nothing is ever taken out of it.
"""

import argparse
import re
from pathlib import Path

from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver

SNAPSHOT = Path(__file__).with_name("surface.txt")
_MANUAL = Path(__file__).parents[2] / "docs/settings.md"


def arguments(parser, command):
    yield command
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, subparser in action.choices.items():
                yield from arguments(subparser, f"{command} {name}")
        elif action.help != argparse.SUPPRESS and action.dest != "help":
            for name in action.option_strings or [action.dest.upper()]:
                yield f"{command} {name}"
                yield from (f"{command} {name} {choice}" for choice in action.choices or ())


def routes(patterns, prefix="/"):
    for entry in patterns:
        path = prefix + str(entry.pattern).strip("^$")
        if path.startswith("/admin/"):
            continue  # The desk's addresses are internal.
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, path)
        else:
            yield f"route {path}"


def surface():
    found = set(routes(get_resolver().url_patterns))
    for name, app in get_commands().items():
        if app == "arena":
            parser = load_command_class(app, name).create_parser("wolfcast", name)
            found.update(arguments(parser, f"wolfcast {name}"))
    variables = re.findall(r"^\| `([A-Z_]+)`", _MANUAL.read_text("utf-8"), re.M)
    return found | {f"variable {name}" for name in variables}


def promised():
    return set(SNAPSHOT.read_text("utf-8").splitlines())


def extend_snapshot():
    SNAPSHOT.write_text("".join(f"{line}\n" for line in sorted(promised() | surface())), "utf-8")
