"""A game whose course is known, and a writer and a checker for the stand-in provider."""

from functools import cache

from games.werewolf.rules.beliefs import Claims
from games.werewolf.rules.decisions import Answer
from games.werewolf.rules.engine import play_out
from games.work import Work
from tests.support.tables import setup_with

ROLES = [*["werewolf"] * 3, "seer", "witch", "hunter", *["villager"] * 3]
NAMES = ["GPT-4", "GPT-4o", "Claude", "Gemini", "Qwen", "Kimi", "GLM", "Grok", "Llama"]
# GPT-4 fakes the seer and goes out 8–1. On night 2 the witch poisons GPT-4o, and the knifed hunter
# shoots Claude, so the village wins.
SCRIPT = {
    (1, "kill_vote"): {"target": 7},
    (1, "potion"): {"choice": "antidote", "target": 7},
    (1, "check"): {"target": 1},
    (1, "ballot"): {"target": 1},
    (1, "ballot", 1): {"target": 4},
    (2, "kill_vote"): {"target": 6},
    (2, "potion"): {"choice": "poison", "target": 2},
    (2, "shot"): {"target": 3},
}


@cache
def known_game(language="en", talk="Well.", bluff=None):
    """With `bluff`, no speech states its claims, and seat 1 says these words."""

    def decide(view, decision):
        when = (decision.round, decision.type)
        fields = {"text": talk if decision.needs_text else ""}
        fields |= SCRIPT.get((*when, view.seat), SCRIPT.get(when, {}))
        if decision.type == "speech" and bluff and view.seat == 1:
            fields["text"] = bluff
        elif decision.type == "speech" and not bluff and view.seat in (1, 4):
            fields["claims"] = Claims(role="seer")
        return Answer(**fields)

    setup = setup_with(ROLES, language=language)
    players = [p.model_copy(update={"name": NAMES[p.seat - 1]}) for p in setup.players]
    setup = setup.model_copy(update={"players": tuple(players)})
    return play_out(setup, dict.fromkeys(setup.roles, decide))


def seq_of(log, **fields):
    return next(e.seq for e in log.events if fields.items() <= vars(e).items())


def good_draft(log):
    poison, shot, vote = (
        seq_of(log, kind="poison"),
        seq_of(log, type="shot"),
        seq_of(log, type="tally"),
    )
    return {
        "summary": [
            {"text": "GPT-4, GPT-4o and Claude run as the pack.", "events": [1]},
            {"text": "On day 1, GPT-4 is voted out 8–1.", "events": [vote]},
            {"text": "On night 2, Qwen poisons GPT-4o.", "events": [poison]},
            {
                "text": "Kimi shoots Claude, and the village wins.",
                "events": [shot, log.outcome.seq],
            },
        ],
        "captions": [{"moment": str(n), "text": f"Caption number {n}"} for n in range(1, 11)],
        "titles": [
            {"text": "Qwen Pours the Perfect Drink", "events": [poison]},
            {"text": "Kimi's Last Bullet", "events": [shot]},
        ],
        "mvp": {"seat": "5", "text": "Qwen made both potions count.", "events": []},
    }


class Newsroom:
    """Answers each kind of question. The checker passes whatever `doubts` does not list."""

    def __init__(self, draft):
        self.replies = {"summary": draft, "lines": {"lines": []}, "claims": {"claims": []}}
        # Unless a test gives it an edit, the writer fails to make one.
        self.replies["turns"] = {"turns": []}
        self.doubts = {}

    def __call__(self, request):
        if kind_of(request) != "verdict":
            return self.replies[kind_of(request)]
        claim = request.body["messages"][1]["content"].rpartition("\n")[2]
        verdict = self.doubts.get(claim, self.doubts.get("*", "true"))
        return (
            {"reason": "So it seems.", "verdict": verdict} if isinstance(verdict, str) else verdict
        )


def kind_of(request):
    kinds = ("summary", "turns", "lines", "claims", "verdict")
    return next(kind for kind in kinds if kind in request.schema["required"])


class Notes(Work):
    def __init__(self):
        self.text = ""

    def note(self, message):
        self.text += f"{message}\n"
