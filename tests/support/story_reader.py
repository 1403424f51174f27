"""Reads a story's text back into statements, and holds each against the log's plain JSON.

It shares only the wordings and the names with the product. Who is named, in what role, when and
with what count is read from the rendered text; what a phrase means is said anew in
`story_meanings.py` and `story_connectives.py`.
"""

import re
from functools import cache
from typing import NamedTuple

from games.werewolf.vocabulary import ROLE_NAMES
from summaries.factual.narrator import STORY
from summaries.names import story_names
from summaries.tags import tags_of
from tests.support.story_connectives import CONNECTIVES
from tests.support.story_meanings import MEANINGS, MERITS, MOMENTS, RESULTS, Scene, won

FIRST_MARK = 0xE000
MARK = "[\ue000-\ue0ff]"
# Whatever its key, a line that uses these words must cite such an event.
CUES = {
    "poison|毒": {"kind": "poison"},
    "antidote|解药|开药|救": {"kind": "antidote"},
    "shoot|shot|枪": {"type": "shot"},
    "self-destruct|自爆": {"type": "self_destruct"},
    "badge|警": {"type": "sheriff"},
    "voted out|放逐|(?<![零先])抗推|runoff|平票": {"type": "tally"},
    "poses as|bluff|fake|悍跳|对跳": {"type": "speech"},
    "unmask|验出|查验": {"type": "check", "result": "wolves"},
    "village wins|好人拿下|好人笑到|翻盘": {"winner": "village"},
    "wolves win|pack wins|屠|绑票": {"winner": "wolves"},
}
# A line that calls anybody by one of these roles must cite a deed or a fate of such a player.
ROLES_BY_DEED = ("witch", "hunter", "guard", "doctor", "medium", "idiot")
# A title, a caption, the last caption, the three kinds of sentence and the MVP's reason.
SHAPES = re.compile(
    "hook|clause|(clause link )?manner|lineup link|opener (clause link )*clause (aside )?link"
    "|result (aside )?link|merit( merit link)+"
)


class Statement(NamedTuple):
    section: str
    key: str
    scene: Scene


def false_lines(log, story):
    """The lines that cannot be read as true of the events that they cite."""
    reader = Reader(log, story.language)
    return [line.text for line in story.lines() if not reader.is_true(line)]


def false_labels(log, story):
    """The labels of highlights and the tags that the log does not bear out."""
    document, untrue = log.model_dump(mode="json"), []
    for highlight in story.highlights:
        scene = Scene(document, highlight.caption.events).saying(group=set(), n=None, m=None)
        if not _of_somebody(MOMENTS[highlight.kind], scene.saying(target=None)):
            untrue.append(highlight.kind)
    end = Scene(document, [len(log.events)])
    meanings = {
        "winner": lambda key: won(end, key.removesuffix("_win")),
        "win_type": lambda key: RESULTS[key](end),
        "mvp": lambda key: MERITS["subject"](end.saying(actor=story.mvp.seat)),
        "moment": lambda key: any(highlight.kind == key for highlight in story.highlights),
    }
    tags = tags_of(log, story, story.language)
    return untrue + [t.slug for t in tags if not meanings[t.kind](t.slug.replace("-", "_"))]


class Reader:
    def __init__(self, log, language):
        self.document, self.language = log.model_dump(mode="json"), language
        self.marks = {n: chr(FIRST_MARK + seat) for seat, n in story_names(log, language).items()}

    def is_true(self, line):
        names = "|".join(map(re.escape, sorted(self.marks, key=len, reverse=True)))
        text = _plain(re.sub(names, lambda name: self.marks[name[0]], line.text), self.language)
        scene = Scene(self.document, line.events)
        cued = all(scene.cited(**fields) for cue, fields in CUES.items() if re.search(cue, text))
        return (
            bool(line.events)
            and cued
            and _roles_take_part(text, scene, self.language)
            and any(map(_hangs_together, _readings(text, scene, self.language)))
        )


def _plain(text, language):
    return text.lower().replace(" ", "") if language == "zh" else text.lower()


def _roles_take_part(text, scene, language):
    seats = {event.get(field) for event in scene.evidence for field in ("seat", "target")}
    seats |= {ord(mark) - FIRST_MARK for mark in re.findall(MARK, text)}
    called = [role for role in ROLES_BY_DEED if ROLE_NAMES[language][role] in text]
    return all(seats & scene.holding(role) for role in called)


def _readings(text, scene, language):
    """Every way to read the text as connectives and true statements."""
    if not text:
        yield []
    for section, key, words, pattern in _grammar(language):
        if words in text and (match := pattern.match(text)):
            said = _filled(scene, match.groupdict(), language)
            if said and section == "opener":
                round = said.n if said.n is not None else int(key != "prologue")
                said = said.at("night" if "night" in key else "day", round)
            if said and (section in CONNECTIVES or _holds(section, key, said)):
                for rest in _readings(text[match.end() :], said, language):
                    yield [Statement(section, key, said), *rest]


def _hangs_together(statements):
    return SHAPES.fullmatch(" ".join(said.section for said in statements)) and all(
        CONNECTIVES[section][key](scene, statements[:place], statements[place + 1 :])
        for place, (section, key, scene) in enumerate(statements)
        if section in CONNECTIVES
    )


def _holds(section, key, scene):
    meaning = MEANINGS[section][key]
    return _of_somebody(meaning, scene) if section == "hook" else meaning(scene)


def _of_somebody(meaning, scene):
    """A title or a label may leave a party unnamed: then it must be true of somebody."""
    actors, targets = ([seat] if seat else scene.roles for seat in (scene.actor, scene.target))
    return any(meaning(scene.saying(actor=a, target=t)) for a in actors for t in targets)


def _filled(scene, slots, language):
    """The scene with a phrase's slots, or None if it gives somebody the wrong role."""
    values = {"target": None, "group": set(), "n": None, "m": None}
    for slot, words in slots.items():
        seats = [ord(mark) - FIRST_MARK for mark in re.findall(MARK, words)]
        if slot in ("n", "m"):
            values[slot] = float(words)
        elif slot == "group":
            values[slot] = set(seats)
        else:
            if role := re.sub(f"^the |{MARK}", "", words).strip():
                holders = [s for s, r in scene.roles.items() if ROLE_NAMES[language][r] == role]
                seats = [seat for seat in seats if seat in holders] if seats else holders
            if len(seats) != 1:
                return None
            values[slot] = seats[0]
    return scene.saying(**values)


@cache
def _grammar(language):
    role = "|".join(ROLE_NAMES[language].values())
    person = f"(?:{role}) ?{MARK}|(?:the )?(?:{role})|{MARK}"
    slots = {"group": f"{MARK}(?:(?:, | and |、|和){MARK})*", "actor": person, "target": person}

    def slot(match):
        return f"(?P<{match[1]}>{slots.get(match[1], '[0-9]+(?:[.]5)?')})"

    def pattern(wording):
        return re.compile(re.sub(r"\\{([a-z]+)(?:_name)?\\}", slot, re.escape(wording)))

    # Looking for a wording's longest run of fixed words first spares most of the matching.
    return [
        (section, key, max(re.split(r"\{\w+\}", wording), key=len), pattern(wording))
        for section, phrases in STORY.table(language).items()
        if section != "mention"
        for key, wordings in phrases.items()
        for wording in (_plain(wording, language) for wording in wordings)
    ]
