import json
from argparse import SUPPRESS, ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from arena.management.base import WolfcastCommand, add_number, amount
from arena.management.generations import version
from arena.publishing.queries import url_of
from games.actions.contestants import (
    contestant_for,
    register_agent,
    register_contestant,
    remove_contestant,
)
from games.actions.playbooks import carry, set_playbook
from games.core.players import split_name
from games.files.decoding import Note
from games.llm.prices import prices_of
from games.models import Contestant
from games.queries.playbooks import (
    Entry,
    carried_playbook,
    get_playbook,
    read_notes,
    registered_contestant,
)
from games.werewolf.playbooks.notes import as_toml, checked_notes


def parameter(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not name.strip() or not equals:
        raise ArgumentTypeError("write a parameter as NAME=VALUE, such as temperature=0.7")
    try:
        # NaN is not JSON, and no database takes it; as a word the provider can refuse it.
        return name.strip(), json.loads(value, parse_constant=str)
    except ValueError:
        return name.strip(), value


class Command(WolfcastCommand):
    help = "List, register, change or remove the models and outside agents that can be seated."

    def add_arguments(self, parser: CommandParser) -> None:
        self.add_json_argument(parser)
        actions = parser.add_subparsers(dest="action")
        listing = actions.add_parser("list", help="list the contestants (the default)")
        add = actions.add_parser("add", help="register a contestant, or change one")
        add.add_argument("name", help="the name that is shown, and that --models takes")
        add.add_argument("--model", help="its LiteLLM name (default: the name)")
        add.add_argument("--base-url", metavar="URL", help="the provider's address")
        add.add_argument(
            "--key-variable", metavar="NAME", help="the environment variable that holds its key"
        )
        add.add_argument(
            "--parameter",
            type=parameter,
            action="append",
            metavar="NAME=VALUE",
            help="sent with each call; repeat it for more. Together they replace the earlier ones",
        )
        add.add_argument(
            "--prices",
            type=amount,
            nargs=2,
            metavar=("INPUT", "OUTPUT"),
            help="US dollars for a million tokens (default: LiteLLM's, where it has them)",
        )
        add_number(
            add,
            "--max-parallel",
            0,
            10_000,
            "calls at one time, over all games and workers; 0 is no limit (the default)",
        )
        agent = actions.add_parser(
            "agent", help="register an outside agent, or replace its secret, and print the secret"
        )
        agent.add_argument("name", help="the name that is shown, and that --models takes")
        playbook = actions.add_parser("playbook", help="show, set or remove its playbook")
        playbook.add_argument("name", help="a contestant; NAME+v3 shows that version")
        change = playbook.add_mutually_exclusive_group()
        change.add_argument(
            "--set", type=Path, metavar="FILE.toml", help='a new version, from lines as seer = "…"'
        )
        change.add_argument("--use", type=version, metavar="VERSION", help="carry this version")
        change.add_argument("--remove", action="store_true", help="carry none; the versions stay")
        for action in (listing, add, agent, playbook):
            # Without a default, so that it does not undo a --json before the action.
            action.add_argument(
                "--json", action="store_true", default=SUPPRESS, help="print JSON only"
            )
        remove = actions.add_parser(
            "remove", help="remove a contestant that has no game or work on record"
        )
        remove.add_argument("name")

    def handle(self, **options: Any) -> None:
        if options["action"] == "add":
            self._show(register_contestant(options["name"], **_fields(options)))
        elif options["action"] == "agent":
            self._show_secret(*register_agent(options["name"]))
        elif options["action"] == "remove":
            remove_contestant(options["name"])
        elif options["action"] == "playbook":
            self._show_playbook(_chosen_playbook(options, self.say))
        elif contestants := Contestant.objects.all():
            for contestant in contestants:
                self._show(contestant)
        else:
            self.say("No contestant is registered. See: wolfcast contestants add --help")

    def _show_secret(self, agent: Contestant, secret: str) -> None:
        turns = url_of("agent-turns")
        self.report({"name": agent.name, "secret": secret, "turns": turns}, secret)
        self.say(f"This is {agent.name}'s only secret, shown once. Its turns are at {turns}")

    def _show_playbook(self, entry: Entry) -> None:
        """As a file that --set reads."""
        contestant, playbook = entry.contestant, entry.playbook
        versions = list(contestant.playbooks.all())
        notes = checked_notes(playbook.notes) if playbook else {}
        data = {
            "name": contestant.name,
            "version": playbook and playbook.version,
            "carried": bool(playbook and playbook.carried),
            "notes": notes,
            "versions": [each.version for each in versions],
        }
        lines = [f"# {entry.name}" if playbook else f"# {contestant.name} carries no playbook."]
        if versions:
            listed = (f"{each} (carried)" if each.carried else str(each) for each in versions)
            url = url_of("playbooks", contestant.pk)
            lines += [f"# Versions: {', '.join(listed)}", f"# {url}"]
        self.report(data, "\n".join([*lines, as_toml(notes)]).strip())

    def _show(self, contestant: Contestant) -> None:
        playbook = carried_playbook(contestant)
        prices = None if contestant.is_agent else prices_of(contestant.endpoint)
        data = {
            "name": contestant.name,
            "kind": "agent" if contestant.is_agent else "model",
            "model": contestant.model,
            "base_url": contestant.base_url or None,
            "key_variable": contestant.key_variable or None,
            "parameters": contestant.parameters,
            "input_price": float(prices.input) if prices else None,
            "output_price": float(prices.output) if prices else None,
            "max_parallel": contestant.max_parallel,
            "playbook": playbook and playbook.version,
        }
        if contestant.is_agent:
            self.report(data, f"{contestant.name}  an outside agent")
            return
        details = [
            contestant.name,
            contestant.model,
            contestant.base_url,
            contestant.key_variable and f"key in {contestant.key_variable}",
            *(f"{name}={json.dumps(value)}" for name, value in contestant.parameters.items()),
            f"${data['input_price']:g} in, ${data['output_price']:g} out a million tokens"
            if prices
            else "price unknown",
            f"at most {contestant.max_parallel} at once" if contestant.max_parallel else "",
            f"playbook {playbook}" if playbook else "",
        ]
        self.report(data, "  ".join(filter(None, details)))


def _chosen_playbook(options: dict[str, Any], note: Note) -> Entry:
    """Makes the change that is asked for, if any, and returns what is to be shown."""
    name, wanted = split_name(options["name"]) or (options["name"], None)
    if options["set"]:
        notes = read_notes(options["set"], note)
        contestant = contestant_for(name)
        return Entry(contestant, set_playbook(contestant, notes))
    contestant = registered_contestant(name)
    if options["use"] or options["remove"]:
        carry(contestant, get_playbook(contestant, options["use"]) if options["use"] else None)
    elif wanted is not None:
        return Entry(contestant, get_playbook(contestant, wanted))
    return Entry(contestant, carried_playbook(contestant))


def _fields(options: dict[str, Any]) -> dict[str, Any]:
    """The fields that the user gave. The others stay as they are."""
    fields = {
        name: options[name].strip()
        for name in ("model", "base_url", "key_variable")
        if options[name] is not None
    }
    if options["parameter"]:
        fields["parameters"] = dict(options["parameter"])
    if options["prices"]:
        fields["input_price"], fields["output_price"] = options["prices"]
    if options["max_parallel"] is not None:
        fields["max_parallel"] = options["max_parallel"] or None
    return fields
