"""What a bot says about its own card: the truth, nothing, or a lie that it then keeps to."""

from dataclasses import dataclass, field

from games.werewolf.agents.bots.mind import Mind
from games.werewolf.rules.beliefs import ClaimedCheck, Claims
from games.werewolf.rules.roles import GODS, Camp, Role


@dataclass(frozen=True, slots=True)
class Statement:
    role: Role | None = None
    checks: dict[int, Camp] = field(default_factory=dict)
    sentences: list[str] = field(default_factory=list)
    thought: str = ""

    @property
    def claims(self) -> Claims | None:
        checks = tuple(ClaimedCheck(seat=seat, camp=camp) for seat, camp in self.checks.items())
        return Claims(role=self.role, checks=checks) if self.role else None


def statement(mind: Mind) -> Statement:
    if not mind.skill.plans:
        return Statement()
    role = _role_to_claim(mind)
    if role is None:
        return Statement()
    return _as_seer(mind) if role == "seer" else _as_other(mind, role)


def accusers(mind: Mind) -> list[int]:
    """The seats that claim to have checked this bot and found a wolf."""
    memory = mind.memory
    return [s for s in memory.claimed_checks if memory.checks_of(s).get(mind.me) == "wolves"]


def in_danger(mind: Mind) -> bool:
    calls = list(mind.calls.values()).count(mind.me)
    if mind.decision.kind == "runoff":
        return mind.memory.tallies[-1].kind == "exile"
    return calls >= 2 or any(seat in mind.view.alive for seat in accusers(mind))


def _role_to_claim(mind: Mind) -> Role | None:
    memory, role = mind.memory, mind.view.role
    before = memory.claimed.get(mind.me)
    leaving = mind.decision.kind == "last_words"
    if role == "seer" or before == "seer":
        return "seer"
    if mind.me in memory.shown:
        return None
    if before:
        return before if leaving or in_danger(mind) else None
    if mind.is_wolf:
        return _cover(mind, leaving)
    if leaving or in_danger(mind):
        return role
    if role == "villager":
        return role if mind.rng.random() < 0.15 else None
    # A god comes out to expose a false claim, or once hiding is worth less than being cleared.
    late = mind.decision.round >= (2 if role == "witch" and len(memory.potions) == 2 else 3)
    return role if late or memory.claimants(role) else None


def _cover(mind: Mind, leaving: bool) -> Role | None:
    memory = mind.memory
    mate_is_seer = any(seat in mind.view.allies for seat in memory.claimants("seer"))
    if mind.part == "bluff" and not mate_is_seer and mind.me not in memory.spoke:
        return "seer"
    if in_danger(mind) and not leaving and mind.habit("false god") < 0.3:
        taken = {*memory.claimed.values(), *memory.shown.values(), "seer"}
        if free := [role for role in mind.view.board if role in GODS and role not in taken]:
            return mind.rng.choice(free)
    speaks_up = leaving or in_danger(mind) or mind.rng.random() < 0.15
    return "villager" if speaks_up and "villager" in mind.view.board else None


def _as_other(mind: Mind, role: Role) -> Statement:
    memory, name = mind.memory, mind.role_name(role)
    rivals = [seat for seat in memory.claimants(role) if seat != mind.me]
    if role == "villager":
        words = mind.say(
            "claim.villager_dead" if mind.me not in mind.view.alive else "claim.villager"
        )
        return Statement(role, sentences=[words])
    if mind.me in memory.claimed:
        return Statement(role, sentences=[mind.say("claim.again", role=name)])
    if rivals:
        sentences = [mind.say("claim.counter", role=name, seat=rivals[0])]
    elif mind.me not in mind.view.alive:
        sentences = [mind.say("claim.dead", role=name)]
    else:
        sentences = [mind.say("claim.forced" if in_danger(mind) else "claim.god", role=name)]
    for potion in memory.potions.values():
        # She waits for the dawn to show that it worked: an antidote fails on a guarded seat.
        if potion.target and potion.target != mind.me and potion.round <= len(memory.dawns):
            died = potion.target in memory.dawns[potion.round - 1]
            if died == (potion.kind == "poison"):
                sentences.append(mind.say(f"claim.{potion.kind}", target=potion.target))
    thought = mind.say("think.claim.false_god" if mind.is_wolf else "think.claim.god", role=name)
    return Statement(role, sentences=sentences, thought=thought)


def _as_seer(mind: Mind) -> Statement:
    memory = mind.memory
    told = memory.checks_of(mind.me)
    is_first = memory.claimed.get(mind.me) != "seer"
    rivals = [seat for seat in memory.claimants("seer") if seat != mind.me]
    results = _invented(mind, told) if mind.is_wolf else _true_results(mind, told)

    sentences = []
    if is_first and rivals:
        sentences.append(mind.say("claim.counter", role=mind.role_name("seer"), seat=rivals[0]))
    elif is_first:
        sentences.append(mind.say("claim.seer"))
    for night, seat, camp in results:
        when = "last_night" if night == mind.decision.round else "earlier"
        sentences.append(mind.say(f"check.{when}.{camp}", target=seat, night=str(night)))
    checks = {seat: camp for _, seat, camp in results}
    if not sentences:
        sentences.append(mind.say("claim.again", role=mind.role_name("seer")))
        if standing := [seat for seat in told if seat in mind.view.alive]:
            seat = max(standing, key=lambda seat: told[seat] == "wolves")
            sentences.append(mind.say(f"check.reminder.{told[seat]}", target=seat))
            checks[seat] = told[seat]

    thought = ""
    if results and mind.is_wolf:
        _, seat, camp = results[-1]
        key = "frame" if camp == "wolves" else "shield" if seat in mind.view.allies else "court"
        thought = mind.say(f"think.claim.{key}", target=seat)
    elif is_first:
        thought = mind.say("think.claim.seer")
    return Statement("seer", checks, sentences, thought)


def _true_results(mind: Mind, told: dict[int, Camp]) -> list[tuple[int, int, Camp]]:
    checks = mind.memory.checks
    return [
        (c.round, c.target, c.result)
        for c in checks
        if c.target and c.result and c.target not in told
    ]


def _invented(mind: Mind, told: dict[int, Camp]) -> list[tuple[int, int, Camp]]:
    """A result for each night not yet accounted for, such that the story stays possible."""
    story, results = dict(told), []
    wolves = len(mind.view.allies) + 1
    rivals = {seat for seat in mind.memory.claimants("seer") if seat != mind.me}
    for night in range(len(told) + 1, mind.decision.round + 1):
        settled = {*story, *mind.memory.shown, *mind.memory.proven}
        seats = [seat for seat in mind.others if seat not in settled]
        seats = [seat for seat in seats if seat not in rivals] or seats
        if not seats:
            break
        accused = {seat for seat in story if story[seat] == "wolves"}
        accused |= {seat for seat, camp in mind.memory.proven.items() if camp == "wolves"}
        room = len(accused | rivals) < wolves
        scapegoats = [s for s in seats if s not in mind.mates and mind.odds[s] > 0.15 and room]
        friends = [seat for seat in seats if mind.odds[seat] < 0.8 and seat not in rivals]
        camp: Camp
        if scapegoats and mind.rng.random() < 0.45:
            seat, camp = max(scapegoats, key=mind.odds.__getitem__), "wolves"
        elif friends:
            seat, camp = mind.rng.choice(friends), "village"
        else:
            seat, camp = max(seats, key=lambda seat: seat not in mind.mates), "wolves"
        story[seat] = camp
        results.append((night, seat, camp))
    return results
