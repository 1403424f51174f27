"""What stands between a revision and the public. Publishing refuses what this calls blocking."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from arena.pipeline.jobs.models import Job
from arena.publishing.hiding import hidden_in_other_drafts
from arena.publishing.models import Revision
from arena.publishing.queries import (
    cover_of,
    everyone_agreed,
    jobs_leading_to,
    original_of,
    published_matches,
)
from games.core.errors import WolfcastError
from games.core.text import width
from media.cuts import episode_of
from media.queries import has_voices
from media.sentences import sentences
from summaries.cuts.edits import EPISODE_LIMITS
from summaries.kinds import telling_of
from summaries.queries import unpublishable_lines
from summaries.renaming import hidden_names
from summaries.story import Line

_QUOTED = re.compile(r"[“「『\"]([^”」』\"]+)[”」』\"]")
# In letters, of which a Chinese character makes two. Shorter runs recur by chance.
_SHORTEST_QUOTE, _SHORTEST_SENTENCE = 4, 24


@dataclass(frozen=True, slots=True)
class Item:
    passed: bool
    text: str
    blocking: bool = True


def checklist(revision: Revision) -> list[Item]:
    return [*_musts(revision), *_advice(revision)]


def require_publishable(revision: Revision) -> None:
    if faults := [item.text for item in _musts(revision) if not item.passed]:
        raise WolfcastError(
            _("Match %(id)s cannot be published. %(faults)s")
            % {"id": revision.match_id, "faults": " ".join(faults)},
            "checklist",
        )


def _musts(revision: Revision) -> Iterator[Item]:
    game = revision.match.game
    if unverified := unpublishable_lines(game, revision.story):
        fault = ngettext(
            "The log does not bear out %(count)s line: “%(first)s”",
            "The log does not bear out %(count)s lines, first “%(first)s”",
            len(unverified),
        )
        yield Item(False, fault % {"count": len(unverified), "first": unverified[0].text})
    else:
        yield Item(True, _("Every line is supported or signed off."))
    if not everyone_agreed(game):
        yield Item(False, _("A person who played has not agreed to its being published."))
    if quoting := _quoting_hidden_words(revision):
        yield Item(False, _("This line repeats hidden words: “%s”") % quoting[0].text)
    if naming := _with_hidden_names(revision):
        yield Item(False, _("This line has a visitor's name that is hidden: “%s”") % naming[0].text)
    if game.original_id:
        yield from (Item(False, fault) for fault in _ahead_of_original(revision))
        translating = game.jobs.filter(stage="translate", status__in=Job.UNDER_WAY)
        if not revision.match.is_published and translating.exists():
            yield Item(False, _("It is still being translated."))


def _ahead_of_original(revision: Revision) -> Iterator[str]:
    """An edition shows nothing that its original keeps back."""
    original = original_of(revision.match)
    if not (original.is_published and original.live):
        yield _("An edition needs its original, %s, to be published first.") % original.pk
        return
    if set(original.live.hidden) - set(revision.hidden):
        yield _("It shows a line that the original hides.")
    if revision.evidence_released and not original.live.evidence_released:
        yield _("It shows evidence that the original keeps back.")


def _advice(revision: Revision) -> Iterator[Item]:
    if revision.recording_id:
        yield Item(True, _("The audio is ready."))
    elif has_voices(revision.match.game, revision.story):
        silent = _("No audio: the replay is silent, and the podcast leaves it out.")
        yield Item(False, f"{silent} {_prospect(revision, 'voice')}", blocking=False)
    else:
        yield Item(True, _("It has no audio, because the voices are off or lack its language."))
    if cover_of(revision):
        yield Item(True, _("The cover is ready."))
    else:
        yield Item(False, f"{_('No cover.')} {_prospect(revision, 'covers')}", blocking=False)
    if revision.story.edit:
        yield from _episode_length(revision)
    live = revision.match.live
    if live and set(live.hidden) - set(revision.hidden):
        yield Item(False, _("This draft shows a line that was hidden."), blocking=False)
    if live and revision.match.is_published and set(revision.hidden) - set(live.hidden):
        waiting = _("The site still shows a line that is hidden here, until this is published.")
        yield Item(False, waiting, blocking=False)
    if hidden_in_other_drafts(revision.match) - set(revision.hidden):
        yield Item(False, _("It shows a line that another edition's draft hides."), blocking=False)
    if retelling := _citing_hidden_events(revision):
        doubt = _("This line cites a hidden line, and may give it away: “%s”")
        yield Item(False, doubt % retelling[0].text, blocking=False)
    if published_matches().filter(live__title=revision.title).exclude(pk=revision.match_id)[:1]:
        yield Item(False, _("A published match has the same title."), blocking=False)


def _prospect(revision: Revision, stage: str) -> str:
    """Whether what this stage makes is on its way."""
    job = jobs_leading_to(stage).filter(game_id=revision.match_id).last()
    if job is None:
        return _("None is being made.")
    if job.is_without_worker:
        return _("It waits for a worker, and none is running.")
    if job.status in Job.UNDER_WAY:
        return _("It is being made.")
    return _("The work on it has stopped: see Jobs.")


def _episode_length(revision: Revision) -> Iterator[Item]:
    cut = episode_of(revision.match.game.any_log, revision.story, revision.hidden)
    seconds, (least, most) = cut.reading_timeline().duration, EPISODE_LIMITS
    if not least <= seconds <= most:
        doubt = _("The episode runs about %(minutes).1f minutes. It is meant to run 3 to 6.")
        yield Item(False, doubt % {"minutes": seconds / 60}, blocking=False)


def _citing_hidden_events(revision: Revision) -> list[Line]:
    """A writer may retell a speech or a thought in other words. Code retells only mistakes."""
    story, hidden = revision.story, set(revision.hidden)
    written = [line for line in story.lines() if line.author == "model"]
    erred = [h.caption for h in story.highlights if h.kind == "costly_mistake" and h.seq in hidden]
    return [line for line in written if set(line.events) & hidden] + erred


def _with_hidden_names(revision: Revision) -> list[Line]:
    patterns = hidden_names(revision.match.game)
    return [line for each in patterns for line in revision.story.lines() if each.search(line.text)]


def _quoting_hidden_words(revision: Revision) -> list[Line]:
    log = revision.match.game.any_log
    # A story may date from before the edition was translated.
    events = [each.event(seq) for each in (log, log.original) if each for seq in revision.hidden]
    passages = (getattr(event, field, "") for event in events for field in ("text", "reasoning"))
    hidden = "\n".join(filter(None, passages))
    if not hidden:
        return []
    public = " ".join(map(_bare, telling_of(log).premises()))
    said = [words for words in map(_bare, sentences(hidden)) if words not in public]
    whole = _bare(hidden)

    def repeats(line: Line) -> bool:
        text = _bare(line.text)
        quotes = (q for q in map(_bare, _QUOTED.findall(line.text)) if q not in public)
        return any(width(quote) >= _SHORTEST_QUOTE and quote in whole for quote in quotes) or any(
            width(sentence) >= _SHORTEST_SENTENCE and sentence in text for sentence in said
        )

    return list(filter(repeats, revision.story.lines()))


def _bare(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())
