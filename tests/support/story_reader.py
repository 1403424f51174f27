"""Reads a story's text back into statements, and holds each against the log's plain JSON.

It shares only the wordings with the product. Who is named, in what role, when and with what count
is read from the rendered text; what a phrase means is said anew in `story_meanings.py`.
"""

import re
from functools import cache

from games.wording import ROLE_NAMES
from summaries.phrases import phrase_file
from tests.support.story_meanings import MEANINGS, Scene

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


def false_lines(log, story):
    """The lines that cannot be read as true of the events that they cite."""
    document = log.model_dump(mode="json")
    lines = [story.title, *story.other_titles, *story.summary]
    lines += [highlight.caption for highlight in story.highlights]
    lines += [story.mvp.reason] if story.mvp else []
    return [line.text for line in lines if not is_true(document, line, story.language)]


def is_true(document, line, language):
    marks = {player["name"]: chr(FIRST_MARK + player["seat"]) for player in document["players"]}
    marks |= {f"{name[2:]}号": mark for name, mark in marks.items() if name.startswith("玩家")}
    names = "|".join(map(re.escape, sorted(marks, key=len, reverse=True)))
    text = _plain(re.sub(names, lambda name: marks[name[0]], line.text), language)
    scene = Scene(document, line.events)
    cued = all(scene.cited(**fields) for cue, fields in CUES.items() if re.search(cue, text))
    return bool(line.events) and cued and _reads_true(text, scene, language)


def _plain(text, language):
    return text.lower().replace(" ", "") if language == "zh" else text.lower()


def _reads_true(text, scene, language):
    if not text:
        return True
    for section, key, words, pattern in _grammar(language):
        if words in text and (match := pattern.match(text)):
            said = _filled(scene, match.groupdict(), language)
            if said and section == "opener":
                said = said.at("night" if "night" in key else "day", said.n if said.n else 1)
            true = said and _holds(section, key, said)
            if true and _reads_true(text[match.end() :], said, language):
                return True
    return False


def _holds(section, key, scene):
    if section == "opener":
        return not key.startswith("last_") or scene.ends_in(scene.n)
    if section == "link":
        return True
    meaning = MEANINGS[section][key]
    if section != "hook":
        return meaning(scene)
    # A title may leave one party unnamed: then it must be true of somebody.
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
        for section, phrases in phrase_file(language).items()
        if section != "mention"
        for key, wordings in phrases.items()
        for wording in (_plain(wording, language) for wording in wordings)
    ]
