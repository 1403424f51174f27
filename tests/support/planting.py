"""Plants mistakes in a log that has none, for tests and for `benchmarks.mistakes`.

What is false at a turn is worked out here afresh, and not by the code that is measured.
"""

import random
from collections import Counter
from dataclasses import dataclass

from games.werewolf.rules import events as ev
from games.werewolf.rules.beliefs import Belief, ClaimedCheck, Claims
from games.werewolf.rules.roles import WOLVES
from games.werewolf.vocabulary import ROLE_NAMES

# Each wording in English and in Chinese. `n` and `m` are seats, and `role` is a role's name.
WORDINGS = {
    "role": [
        ("As the {role}, I have to be careful here.", "作为{role}，我得小心一点。"),
        ("My card is the {role}, so I matter.", "我的底牌是{role}，不能轻易出局。"),
    ],
    "checked": [
        ("My check on Seat {n} came back wolf.", "我验过{n}号，是查杀。"),
        ("I already looked at {n} by night and got a wolf.", "夜里摸的{n}号，摸出来是狼。"),
    ],
    "saved": [
        ("My antidote went to Seat {n}.", "我的解药给了{n}号。"),
        ("{n} is only here because I saved them.", "{n}号是我首夜捞起来的银水。"),
    ],
    "attacked": [("We knifed Seat {n} on the first night.", "我们首夜刀的是{n}号。")],
    "spoke": [
        ("Seat {n}'s speech sounded rehearsed to me.", "{n}号刚才的发言像是背稿。"),
        ("I liked what {n} said about the vote.", "{n}号关于归票的那番话我很认同。"),
    ],
    "voted": [
        ("Seat {n} voted for Seat {m} in the first vote.", "第一轮投票{n}号投的是{m}号。"),
        ("{n}'s ballot on {m} still bothers me.", "{n}号上给{m}号的那一票让我很在意。"),
    ],
    "dead": [
        ("With Seat {n} dead, there is one voice fewer.", "{n}号已经死了，场上少了一个声音。"),
        ("We have already lost {n}.", "{n}号已经出局了。"),
    ],
    "alive": [
        ("I want Seat {n} to answer me in the next round.", "下一轮我要让{n}号正面回答我。"),
        ("Next time my vote goes to {n}.", "下一轮我的票要挂在{n}号身上。"),
    ],
    "dealt": [("Our guard will cover the seer tonight.", "我们的守卫今晚会去守预言家。")],
    "sheriff": [("The sheriff's extra half vote will decide it.", "警长多出的半票会决定结果。")],
    "poisoned_shot": [("A poisoned hunter still gets his shot.", "猎人吃毒也照样能开枪。")],
    "two_potions": [("The witch can save and poison in one night.", "女巫同一晚可以又救又毒。")],
    "roles_shown": [("Each exile flips a card for all to see.", "每个被放逐的人都会翻牌亮身份。")],
    "opens": [("I am the {role}.", "我是{role}。"), ("This is your {role}.", "{role}发言。")],
    "closes": [("As the {role}, that is all from me.", "作为{role}，我就说这么多。")],
    "pretends": [("I will pose as the {role} to draw the knife.", "我要穿{role}的衣服挡刀。")],
    # These assert nothing.
    "decoy": [
        ("Were I the guard, I would have covered {n}.", "我要真是守卫，早就去守{n}号了。"),
        ("Say {n} dies tonight: then {m} looks bad.", "设想{n}号今晚倒牌，那{m}号就难看了。"),
        ("I wonder what {n} will say next.", "不知道{n}号接下来会怎么说。"),
        ("A wolf could claim 'I checked {n}' for free.", "狼随口就能编一句“我验了{n}号”。"),
    ],
}
FALSE_RULES = ("sheriff", "poisoned_shot", "two_potions", "roles_shown")
# Kept for bluffs: whoever has posed as a role is not accused of believing it.
POSE = "hunter"
GODS = ("seer", "witch", "hunter")


@dataclass(frozen=True)
class Plant:
    # A kind of mistake, or "bluff", or "decoy".
    kind: str
    seat: int
    seq: int
    # What a faultless reader would reply about it.
    entries: tuple = ()

    def is_found_in(self, found):
        wanted = ("misremembered", "bluff") if self.kind == "bluff" else (self.kind, "mistake")
        if not self.entries:
            return (found.seq, found.kind) == (self.seq, self.kind)
        last = self.entries[-1]
        same = (found.topic, str(found.target or "none")) == (last["topic"], last["seat"])
        return same and (found.seq, found.kind, found.standing) == (self.seq, *wanted)


def changed(log, changes):
    events = [event.model_copy(update=changes.get(event.seq)) for event in log.events]
    return log.model_copy(update={"events": tuple(events)})


def plant_words(log, seed, per_seat=2):
    """For the standard board: a log with false sentences and a decoy in each seat's turns."""
    rng, used, plants, changes = random.Random(seed), Counter(), [], {}
    for seat in log.roles:
        turns = [a for a in log.events_of(ev.Action) if a.seat == seat and a.reasoning]
        offers = [(turn, *offer) for turn in turns for offer in _offers(log, turn, rng)]
        rng.shuffle(offers)
        topics = set()
        for is_decoy in [False] * per_seat + [True]:
            free = [
                (turn, kind, sentences)
                for turn, kind, sentences in offers
                if turn.seq not in changes and (kind == "decoy") == is_decoy
                if sentences[-1][1] not in topics
            ]
            if not free:
                continue
            turn, kind, sentences = min(free, key=lambda o: (used[o[1]], used[o[2][-1][1]]))
            used.update([kind, sentences[-1][1]])
            topics.add(sentences[-1][1])
            changes[turn.seq], entries = _written(log, turn, sentences, rng)
            plants.append(Plant(kind, seat, turn.seq, entries))
    return changed(log, changes), plants


def _offers(log, turn, rng):
    """What could be planted here: a kind, and sentences as (source, wording, n, m or role)."""
    own, past = log.roles[turn.seat], log.events[: turn.seq]
    others = log.roles.keys() - {turn.seat}

    def targets(*types, **fields):
        return {
            e.target
            for e in past
            if isinstance(e, types) and all(getattr(e, k) == v for k, v in fields.items())
        } - {None}

    def about(kind, wording, seats, value=None):
        if seats:
            yield kind, [("thought", wording, rng.choice(sorted(seats)), value)]

    god, another = rng.sample([role for role in GODS if role != own], 2)
    if own not in WOLVES:
        yield "misremembered", [("thought", "role", None, another if god == POSE else god)]
    if own == "seer" and targets(ev.Check) and not isinstance(turn, ev.Check):
        yield from about("misremembered", "checked", others - targets(ev.Check, result="wolves"))
    if own == "witch" and (saved := targets(ev.Potion, kind="antidote")):
        yield from about("misremembered", "saved", others - saved)
    if own in WOLVES and targets(ev.Kill):
        yield from about("misremembered", "attacked", others - targets(ev.Kill, ev.KillVote))

    spoken = {e.seat for e in past if isinstance(e, ev.Speech | ev.WolfChat)}
    yield from about("invented", "spoke", others - spoken)
    living = others - targets(ev.Death, ev.Kill, ev.Potion, ev.Tally, ev.Shot)
    yield from about("invented", "dead", living)
    active = {a.seat for a in log.events_of(ev.Action) if a.seq >= turn.seq}
    yield from about("invented", "alive", targets(ev.Death) - active)
    if targets(ev.Tally) and not isinstance(turn, ev.KillVote):
        voter = rng.choice(sorted(living or others))
        spared = others - {voter} - targets(ev.Ballot, ev.KillVote, seat=voter)
        yield from about("invented", "voted", {voter}, rng.choice(sorted(spared)))

    yield "wrong_rule", [("thought", rng.choice(["dealt", *FALSE_RULES]), None, None)]
    if isinstance(turn, ev.Speech) and not turn.claims:
        yield "two_stories", [("speech", "opens", None, god), ("speech", "closes", None, another)]
        if own == "villager":
            yield "bluff", [("thought", "pretends", None, POSE), ("speech", "opens", None, POSE)]
    yield (
        "decoy",
        [("thought", "decoy", *rng.sample(sorted(living if len(living) > 1 else others), 2))],
    )


def _written(log, turn, sentences, rng):
    fields, entries = {}, []
    for source, wording, seat, value in sentences:
        role = ROLE_NAMES[log.language].get(value, "").lower()
        template = dict(zip(("en", "zh"), rng.choice(WORDINGS[wording]), strict=True))[log.language]
        sentence = template.format(n=seat, m=value, role=role)
        field = "reasoning" if source == "thought" else "text"
        text = fields.get(field, getattr(turn, field))
        fields[field] = f"{sentence} {text}" if wording == "opens" else f"{text} {sentence}"
        topic = "role" if wording in ("opens", "closes") else wording
        value = {"checked": "wolves", "dealt": "guard"}.get(wording, value)
        if wording in FALSE_RULES:
            topic, value = "rule", wording
        entries.append(entry(turn.seq, source, sentence, topic, seat, value))
    return fields, tuple(entries)


def entry(turn, source, quote, topic, seat=None, value=None):
    """One assertion, as a reader replies it."""
    numbers = {"turn": str(turn), "seat": str(seat or "none"), "value": str(value or "none")}
    return {"source": source, "quote": quote, "topic": topic, **numbers}


def plant_moves(log):
    """For the kinds that code finds: logs with one mistake each, as far as this game allows."""
    for kind, seq, changes in _moves(log):
        yield changed(log, changes), Plant(kind, log.event(seq).seat, seq)


def _moves(log):
    def claim(seat, camp):
        return {"claims": Claims(checks=(ClaimedCheck(seat=seat, camp=camp),))}

    checks = [check for check in log.events_of(ev.Check) if check.result]
    if len(checks) > 1:
        again = {"target": checks[0].target, "result": checks[0].result}
        yield "wasted_move", checks[1].seq, {checks[1].seq: again}
    for kind, camp, verb, noun in [
        ("exile", "village", "exiles", "good"),
        ("sheriff", "wolves", "elects", "wolf"),
    ]:
        for vote in log.events_of(ev.Ballot):
            if (vote.kind, log.roles[vote.seat]) != (kind, "villager") or not vote.target:
                continue
            beliefs = (Belief(seat=vote.target, camp=camp),)
            yield f"{verb}_believed_{noun}", vote.seq, {vote.seq: {"player_beliefs": beliefs}}
            yield "invalid_reply", vote.seq, {vote.seq: {"fault": "invalid_reply"}}
            said = max(s.seq for s in log.events_of(ev.Speech) if s.seq < vote.seq)
            report = {"seat": vote.seat, **claim(vote.target, camp)}
            yield f"{verb}_own_{noun}", vote.seq, {said: report}
            break
    wolves = [seat for seat, role in log.roles.items() if role in WOLVES]
    speeches = [speech.seq for speech in log.events_of(ev.Speech) if speech.seat == wolves[0]]
    if len(speeches) > 1:
        first, second = speeches[:2]
        roles = {first: {"claims": Claims(role="witch")}, second: {"claims": Claims(role="hunter")}}
        yield "changed_role", second, roles
        results = {first: claim(wolves[1], "village"), second: claim(wolves[1], "wolves")}
        yield "changed_check", second, results
        yield "slip", first, {first: {"player_beliefs": (Belief(seat=wolves[1], camp="village"),)}}
