"""Games under other people's rules, with the imported roles, in which anybody does anything."""

import random
from collections import Counter

from games.werewolf.importers.soundness import check_soundness
from games.werewolf.rules.log import GameLog

SPECIAL = ["seer", "witch", "hunter", "guard", "doctor", "medium", "possessed", "wolf_king"]
PACK = ("werewolf", "wolf_king")
HOUSE_RULES = [
    "opens_by_day",
    "secrets_withheld",
    "ballots_withheld",
    "ties_by_lot",
    "cards_shown",
    "possessed_looks_like_a_wolf",
    "possessed_counts_for_parity",
    "one_more_day_at_parity",
    "two_helps_cancel",
]


def house_game(seed, language="en"):
    """It passes the check that an imported log has to pass."""
    house = _House(random.Random(seed))
    house.play()
    log = GameLog(
        language=language,
        board={"name": "house", "house_rules": True, "rules": {"win": "parity"}},
        players=[
            {"seat": seat, "name": f"Player {seat}", "role": role, "model": "house/unnamed"}
            for seat, role in house.roles.items()
        ],
        events=house.events,
    )
    check_soundness(log)
    return log


class _House:
    def __init__(self, rng):
        self.rng = rng
        cards = [role for role in SPECIAL if rng.random() < 0.65]
        cards += ["werewolf"] * rng.randint(1, 2) + ["villager"] * rng.randint(3, 5)
        rng.shuffle(cards)
        self.roles = dict(enumerate(cards, 1))
        self.rules = {rule for rule in HOUSE_RULES if rng.random() < 0.3}
        self.alive, self.potions = list(self.roles), ["antidote", "poison"]
        self.events, self.round, self.phase = [], 0, "day"

    def play(self):
        if "opens_by_day" in self.rules:
            self.day()
        while not self.ending():
            self.round += 1
            self.night()
            if not self.ending():
                self.day()
        winner, win_type = self.ending()
        self.add("game_over", winner=winner, win_type=win_type)

    def ending(self):
        wolves = len(self.living(*PACK))
        allies = len(self.living("possessed")) * ("possessed_counts_for_parity" in self.rules)
        lead = 2 * (wolves + allies) - len(self.alive)
        if not wolves:
            return "village", "wolves_out"
        if lead >= ("one_more_day_at_parity" in self.rules):
            return "wolves", "parity"
        return None

    def night(self):
        self.phase = "night"
        pack, victim, helps = self.living(*PACK), self.anybody(), 0
        self.secret("wolf_chat", pack, seat=pack[0], text="Quietly now.")
        self.secret("kill_vote", pack, seat=pack[0], target=victim)
        self.secret("kill", pack, target=victim)
        for seat in self.living("guard", "doctor"):
            ward = self.rng.choice([victim, self.anybody(), self.anybody()])
            helps += ward == victim
            self.secret("guard", [seat], seat=seat, target=ward)
        deaths = {}
        for seat in self.living("witch") if self.potions else ():
            kind = self.potions.pop(self.rng.randrange(len(self.potions)))
            target = victim if kind == "antidote" else self.anybody()
            self.secret("potion", [seat], seat=seat, kind=kind, target=target)
            helps += kind == "antidote"
            deaths = {target: kind} if kind == "poison" else {}
        for seat in self.living("seer"):
            dark = PACK + ("possessed",) * ("possessed_looks_like_a_wolf" in self.rules)
            result = "wolves" if self.roles[target := self.anybody(seat)] in dark else "village"
            self.secret("check", [seat], seat=seat, target=target, result=result)
        if not helps or (helps > 1 and "two_helps_cancel" in self.rules):
            deaths.setdefault(victim, "knife")
        self.phase = "day"
        self.add("dawn", targets=sorted(deaths))
        self.bury(deaths)

    def day(self):
        for seat in self.rng.sample(self.alive, min(3, len(self.alive))):
            claims = {}
            if self.rng.random() < 0.5:
                role = self.rng.choice(["seer", self.roles[seat]])
                checked = [e for e in self.events if (e["type"], e.get("seat")) == ("check", seat)]
                last = [{"target": self.anybody(seat), "result": "wolves"}, *checked][-1]
                checks = [{"seat": last["target"], "camp": last["result"]}] * (role == "seer")
                claims = {"role": role, "checks": checks}
            self.add("speech", seat=seat, kind="discussion", text="Hear me out.", claims=claims)
        if self.rng.random() < 0.05:
            self.add("self_destruct", seat=(wolf := self.living(*PACK)[0]))
            self.bury({wolf: "self_destruct"})
            return
        suspects = [self.anybody(), self.anybody(), self.anybody(), None]
        ballots = [{"seat": s, "target": self.rng.choice(suspects)} for s in self.alive]
        counts = Counter(ballot["target"] for ballot in ballots if ballot["target"])
        tied = [seat for seat in counts if counts[seat] == max(counts.values())]
        out = tied[0] if len(tied) == 1 or (tied and "ties_by_lot" in self.rules) else None
        shown = [] if "ballots_withheld" in self.rules and self.round % 2 else ballots
        self.add("tally", kind="exile", attempt=1, ballots=shown, target=out)
        self.bury({out: "exile"} if out else {})

    def bury(self, deaths):
        for seat, cause in deaths.items():
            self.alive.remove(seat)
            self.add("death", [], target=seat, cause=cause)
            if "cards_shown" in self.rules:
                self.add("reveal", target=seat, role=self.roles[seat])
        for seat in deaths:
            if self.roles[seat] in ("hunter", "wolf_king") and not self.ending():
                self.add("shot", seat=seat, target=(target := self.anybody()))
                self.bury({target: "shot"})

    def living(self, *roles):
        return [seat for seat in self.alive if self.roles[seat] in roles]

    def anybody(self, but=None):
        return self.rng.choice([seat for seat in self.alive if seat != but])

    def secret(self, type, seen_by, **fields):
        if "secrets_withheld" not in self.rules:
            self.add(type, seen_by, **fields)

    def add(self, type, seen_by="all", **fields):
        seq = len(self.events) + 1
        when = {"seq": seq, "round": self.round, "phase": self.phase}
        step = {"step": seq} if "seat" in fields else {}
        self.events.append({**when, **step, "type": type, "seen_by": seen_by, **fields})
