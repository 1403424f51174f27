"""A stand-in whose play depends on its playbook: it names itself unless its note says not to."""

import json
import random
import re
import tomllib

from games.werewolf.rules.board import read_board
from games.werewolf.rules.decisions import Answer
from tests.support.provider import by_schema, offered

TINY = "[roles]\nwerewolf = 1\nseer = 1\nvillager = 2\n[rules]\nwin = 'parity'\n"
TINY_BOARD = read_board(tomllib.loads(TINY), "tiny")
SOUND = "Never name yourself."


def target_of(note, me, targets, draw):
    others = [seat for seat in sorted(targets) if seat != me]
    return me if me in targets and SOUND not in note else draw.choice(others)


def player_with(note, draw):
    """For the engine in memory."""

    def decide(view, decision):
        if not decision.targets:
            return Answer()
        return Answer(target=target_of(note, view.seat, decision.targets, draw))

    return decide


def note_in(prompt):
    found = re.search(r"^Your playbook's note .*?: (\".*\")$", prompt, re.M)
    return json.loads(found[1]) if found else ""


def is_reflection(request):
    return "notes" in request.schema["properties"]


def learner(*revisions):
    """For the provider: it plays by its prompt, and as a coach gives these notes in turn."""
    unsaid = iter(revisions)

    def respond(request):
        if is_reflection(request):
            note = next(unsaid)
            return {"reason": "<b>Because.</b>", "notes": dict.fromkeys(TINY_BOARD.roles, note)}
        reply = by_schema(request)
        if "choice" in reply:
            reply["choice"] = "speak"
        if "target" in reply:
            me = int(re.search(r"You are Seat (\d+)", request.prompt)[1])
            targets = [int(seat) for seat in offered(request, "target")[:-1]]
            draw = random.Random(request.prompt)
            reply["target"] = str(target_of(note_in(request.prompt), me, targets, draw))
        return reply

    return respond
