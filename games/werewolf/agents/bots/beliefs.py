"""A bot's beliefs as the log records them: one whole deal, and what each seat makes of the bot."""

from functools import cache

from games.werewolf.agents.bots.mind import Mind
from games.werewolf.rules.beliefs import Belief, Guess
from games.werewolf.rules.roles import GODS, WOLVES, Role, camp_of

_MOST_WITHOUT_PROOF = 0.98


def snapshot(mind: Mind, suspect: int | None) -> tuple[Belief, ...]:
    deal = guess_deal(mind, suspect)
    suspicion = mind.public.suspicion_of(mind.me)
    beliefs = []
    for seat in mind.view.seats:
        if seat == mind.me:
            continue
        role = deal[seat]
        confidence = 1.0
        if seat not in mind.known:
            chance = mind.odds[seat] if role in WOLVES else 1 - mind.odds[seat]
            confidence = round(min(chance, _MOST_WITHOUT_PROOF), 2)
        beliefs.append(
            Belief(
                seat=seat,
                camp=camp_of(role),
                role=role,
                confidence=confidence,
                sees_me_as=_guess(_my_role_to(mind, seat, role, suspicion[seat])),
            )
        )
    return tuple(beliefs)


def guess_deal(mind: Mind, suspect: int | None = None) -> dict[int, Role]:
    """A role for every seat, using each of the board's cards once."""
    view, memory = mind.view, mind.memory
    deal: dict[int, Role] = {**memory.shown, **view.allies, mind.me: view.role}
    if not mind.is_wolf:
        pack = mind.odds.likeliest_pack(suspect)
        deal |= {seat: "werewolf" for seat in pack if seat not in deal}
        if "wolf_king" in view.board and "wolf_king" not in deal.values():
            deal[max(pack, key=lambda seat: seat in memory.shooters)] = "wolf_king"
    deal |= {seat: "hunter" for seat in memory.shooters if seat not in deal}
    for seat, role in memory.claimed.items():
        if role in GODS and seat not in deal and role not in deal.values():
            deal[seat] = role

    cards = [role for role in view.board if role in GODS and role not in deal.values()]
    free = _likeliest_gods_first(mind, deal, len(cards))
    # A seer who is alive would have spoken up, so that card goes to a silent seat.
    cards.sort(key=lambda role: role != "seer")
    gods = sorted(free[: len(cards)], key=lambda seat: seat in memory.spoke)
    plain: dict[int, Role] = dict.fromkeys(free, "villager")
    return plain | dict(zip(gods, cards, strict=True)) | deal


def _likeliest_gods_first(mind: Mind, deal: dict[int, Role], gods: int) -> list[int]:
    view, feelings = mind.view, mind.feelings("gods")
    free = [seat for seat in view.seats if seat not in deal]
    free.sort(key=lambda seat: (seat in mind.memory.claimed, feelings[seat]))
    if view.rules.win == "side":
        # The game goes on, so a god and a villager are alive.
        dealt = {deal[seat] for seat in view.alive if seat in deal}
        living = [seat for seat in free if seat in view.alive]
        if living and gods and GODS.isdisjoint(dealt):
            god = living.pop(0)
            free.sort(key=lambda seat: seat != god)
        if living and "villager" not in dealt:
            free.sort(key=lambda seat: seat == living[-1])
    return free


def _my_role_to(mind: Mind, seat: int, role: Role, suspicion: float) -> Role:
    """What a seat takes this bot for, given that the bot takes it for `role`."""
    memory = mind.memory
    if seat in mind.view.allies:
        return mind.view.role
    if mind.me in memory.shown:
        return memory.shown[mind.me]
    face = memory.claimed.get(mind.me, "villager")
    if role in WOLVES:
        return face
    if result := memory.checks_of(seat).get(mind.me):
        return "werewolf" if result == "wolves" else face
    return "werewolf" if suspicion > 0.45 or mind.calls.get(seat) == mind.me else face


@cache
def _guess(role: Role) -> Guess:
    return Guess(camp=camp_of(role), role=role)
