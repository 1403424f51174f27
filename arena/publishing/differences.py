"""What changed between two revisions, in words."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import chain
from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from arena.publishing.content import Content
from arena.publishing.episode_rows import ROW_KINDS, edit_in, rows_of
from games.core.languages import Language
from games.debate.log import DebateLog
from games.logs import AnyLog
from summaries.cuts.cutter import Cutter
from summaries.kinds import telling_of
from summaries.story import Line
from summaries.tags import moment_label, tags_of

Run = tuple[Literal["same", "removed", "added"], str]
# Chinese has no spaces, so each of its characters is a word. So is the list of cited events.
_WORDS = re.compile(r" \[[\d, ]+\]$| ?[A-Za-z0-9À-ɏ']+|.", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Difference:
    part: str
    rows: list[list[Run]]


@dataclass(frozen=True, slots=True)
class Clash:
    """What two editors each made of one thing."""

    part: str
    mine: list[str]
    theirs: list[str]


def differences(log: AnyLog, old: Content, new: Content, language: Language) -> list[Difference]:
    changed = _changed(log, old, new, language)
    return [Difference(part, _rows(before, after)) for part, before, after in changed]


def clashes(log: AnyLog, mine: Content, theirs: Content, language: Language) -> list[Clash]:
    """Where the two outcomes of `joined` differ. A clash of orders shows the whole part."""
    found = []
    for part, my, their in _changed(log, mine, theirs, language):
        if [row for row in my if row in their] != [row for row in their if row in my]:
            found.append(Clash(part, my, their))
            continue
        for tag, start, end, since, until in SequenceMatcher(None, my, their).get_opcodes():
            if tag != "equal":
                found.append(Clash(part, my[start:end], their[since:until]))
    return found


def _changed(
    log: AnyLog, old: Content, new: Content, language: Language
) -> list[tuple[str, list[str], list[str]]]:
    before, after = _parts(log, old, language), _parts(log, new, language)
    if old.story.edit != new.story.edit:
        cutter = telling_of(log).cutter()
        before[_("Episode")], after[_("Episode")] = _episode(cutter, old), _episode(cutter, new)
    return [(part, before[part], after[part]) for part in before if before[part] != after[part]]


def mvp_title(log: AnyLog) -> str:
    return _("Best debater") if isinstance(log, DebateLog) else _("MVP")


def _parts(log: AnyLog, content: Content, language: Language) -> dict[str, list[str]]:
    story, mvp = content.story, content.story.mvp
    evidence = telling_of(log).evidence(language)
    tags = {tag.slug: tag.label for tag in tags_of(log, story, language)}
    return {
        _("Title"): [_cited(story.title)],
        _("Other titles"): [title.text for title in story.other_titles],
        pgettext("story", "Summary"): [_cited(line) for line in story.summary],
        _("Highlights"): [
            f"#{h.seq} {moment_label(h.kind, language)}: {_cited(h.caption)}"
            for h in story.highlights
        ],
        mvp_title(log): [f"{evidence.names[mvp.seat]}: {_cited(mvp.reason)}"] if mvp else [],
        _("Tags left out"): [tags.get(slug, slug) for slug in sorted(content.dropped_tags)],
        _("Your own tags"): list(content.own_tags),
        _("Cover"): [_("Picture %s") % content.cover_id if content.cover_id else _("Drawn")],
        _("Voices"): [
            f"{log.player(seat).name if seat else _('Narrator')}: {voice}"
            for seat, voice in sorted(content.voices.items())
        ],
        _("The evidence"): [_("Released")] if content.evidence_released else [],
        _("Hidden lines"): [evidence.line(seq, 120) for seq in sorted(content.hidden)],
    }


def _episode(cutter: Cutter[AnyLog], content: Content) -> list[str]:
    rows = []
    for passage in edit_in(cutter.log, content):
        for kind, said in rows_of([passage]):
            if isinstance(said, Line):
                rows.append(f"{ROW_KINDS[kind]}: {_cited(said)}")
            else:
                opening = f"{ROW_KINDS[kind]}: " if passage.hook else ""
                rows.append(f"{opening}{cutter.lead_in(said)} {said.text} [{said.seq}]")
    return rows


def _cited(line: Line) -> str:
    return f"{line.text} [{', '.join(map(str, line.events))}]" if line.events else line.text


def _rows(old: list[str], new: list[str]) -> list[list[Run]]:
    rows: list[list[Run]] = []
    for tag, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        gone, come = old[start:end], new[new_start:new_end]
        if tag == "equal":
            continue
        if len(gone) == len(come):
            rows += chain.from_iterable(map(_reworded, gone, come))
        else:
            rows += [[("removed", text)] for text in gone]
            rows += [[("added", text)] for text in come]
    return rows


def _reworded(old: str, new: str) -> list[list[Run]]:
    before, after = _WORDS.findall(old), _WORDS.findall(new)
    matcher = SequenceMatcher(None, before, after, autojunk=False)
    if matcher.ratio() < 0.6:
        return [[("removed", old)], [("added", new)]]
    runs: list[Run] = []
    for tag, start, end, new_start, new_end in matcher.get_opcodes():
        gone, come = "".join(before[start:end]), "".join(after[new_start:new_end])
        runs += [("same", gone)] if tag == "equal" else [("removed", gone), ("added", come)]
    return [[run for run in runs if run[1]]]
