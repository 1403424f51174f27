"""Short logs written by hand. They need not be whole games."""

from games.werewolf.rules.log import parse_log
from tests.support.tables import setup_with

STANDARD = [*["werewolf"] * 3, "seer", "witch", "hunter", *["villager"] * 3]
SEER, WITCH, HUNTER, VILLAGER = 4, 5, 6, 7


def scene(*events, roles=STANDARD, **rules):
    document = setup_with(roles, **rules).model_dump(mode="json")
    ending = {"type": "game_over", "winner": None, "win_type": "draw"}
    document["events"] = [
        {"seq": seq, "step": seq, "round": 1, "phase": "day", "seen_by": "all", **event}
        for seq, event in enumerate([*events, ending], 1)
    ]
    return parse_log(document)


def says(seat, beliefs=None, **claims):
    """A speech. `beliefs` maps seats to the fields of the belief about each."""
    speech = {"type": "speech", "kind": "discussion", "seat": seat, "text": "", "claims": claims}
    if beliefs is not None:
        speech["player_beliefs"] = [{"seat": other, **held} for other, held in beliefs.items()]
    return speech


def secretly(seat, type, **fields):
    return {"type": type, "seat": seat, "seen_by": [seat], **fields}


def dies(seat, cause):
    return {"type": "death", "target": seat, "cause": cause, "seen_by": []}
