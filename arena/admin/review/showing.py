"""What the review screen shows around its fields: verdicts, offers, sound, the state of work."""

from typing import Any

from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone

from arena.admin.review.episode import RowForm
from arena.admin.review.fields import LineForm
from arena.admin.review.forms import Review, as_arranged
from arena.admin.visible_jobs import visible_jobs
from arena.pipeline.jobs.models import Job
from arena.presentation.files import sound_of
from arena.presentation.language import visitor_language
from arena.publishing.actions import Action, Seen
from arena.publishing.checklist import checklist
from arena.publishing.editions import other_languages
from arena.publishing.featuring import place_on_home_page
from arena.publishing.hiding import going_out
from arena.publishing.models import Match, Revision
from arena.publishing.previews import preview_path
from arena.publishing.queries import all_editions, cover_of, public_url, videos_of
from arena.publishing.records import is_on_site
from arena.publishing.renewing import with_sentence
from games.translating import untranslated
from summaries.queries import Standing, standings


def screen_of(request: HttpRequest, match: Match, review: Review) -> dict[str, Any]:
    material, base = review.material, review.material.base
    shown = review.shown.story.model_copy(update={"edit": review.edit})
    found = standings(material.game, *material.generated, shown, language=visitor_language())
    judged = {standing.line.key: standing for standing in found}

    def row(form: LineForm) -> dict[str, Any]:
        usable = not form.is_bound or form.is_valid()
        given = (form.cleaned_data if form.is_bound else form.initial) if usable else {}
        line = material.line(given.get("text", ""), given.get("events", ()))
        return {"form": form, "standing": judged.get(line.key)}

    def episode_row(form: RowForm) -> dict[str, Any]:
        if form.is_narration:
            return row(form)
        excerpt = form.excerpt()
        return {"form": form, "source": excerpt and material.source_of(excerpt)}

    about = (
        Q(game=material.game)
        | Q(game__original=material.game)
        | Q(stage__in=["rewrite", "short"], subject__startswith=f"{match.pk}:")
    )
    jobs = list(visible_jobs(request).filter(about).exclude(status__in=["done", "waiting"]))
    path = preview_path(base)
    last_step = match.history.filter(
        action__in=[Action.SENT_BACK, Action.SUBMITTED, Action.SCHEDULED, Action.PUBLISHED]
    ).first()
    return {
        "original": match,
        "match": match,
        "revision": base,
        "seen": Seen.of(match),
        "review": review,
        "material": material,
        "rows": {
            "title": row(review.title),
            "summary": list(map(row, as_arranged(review.summary))),
            "highlights": list(map(row, review.highlights)),
            "mvp": row(review.mvp),
            "episode": list(map(episode_row, as_arranged(review.episode))),
        },
        "offers": _offers(review, judged),
        "hidden": [str(seq) for seq in review.choices["hidden"].value() or ()],
        "checklist": checklist(base),
        "schedule": _schedule(match),
        "on_site": is_on_site(match),
        "home_page": match.featured and place_on_home_page(match),
        "jobs": jobs,
        **_editions(match),
        "busy": any(job.status in Job.UNDER_WAY for job in jobs),
        "checking": any(job.stage == "check" and job.status in Job.UNDER_WAY for job in jobs),
        "preview_path": path,
        "preview_url": public_url(path),
        "cover": cover_of(base),
        "videos": videos_of(base),
        "sound": _sound(match),
        "sender": material.game.submissions.filter(brought_game=True).defer("document").first(),
        "rewritten": _rewritten(match),
        "sent_back": last_step if last_step and last_step.action == Action.SENT_BACK else None,
    }


def _schedule(match: Match) -> dict[str, Any] | None:
    """What will go out, which need not be the draft."""
    revision, scheduled = going_out(match), match.scheduled
    if not (revision and scheduled and match.scheduled_for):
        return None
    return {
        "overdue": match.scheduled_for < timezone.now(),
        "hidden_since": len(revision.hidden) - len(scheduled.hidden),
        "withheld_since": scheduled.evidence_released and not revision.evidence_released,
        "checklist": revision != match.latest and checklist(revision),
    }


def _rewritten(match: Match) -> Revision | None:
    """An editor's last revision, if generated text has changed it since."""
    steps = match.history.filter(action__in=[Action.GENERATED, Action.EDITED, Action.REVERTED])
    last = steps.first()
    if not (match.has_draft and last and last.action == Action.GENERATED):
        return None
    saved = steps.exclude(action=Action.GENERATED).first()
    return saved.revision if saved else None


def _editions(match: Match) -> dict[str, Any]:
    made = list(all_editions(match.game))
    languages = {each.game.language for each in made}
    return {
        "editions": [each for each in made if each != match],
        "missing_editions": [code for code in other_languages(match.game) if code not in languages],
        "untranslated": len(untranslated(match.game.any_log)),
    }


def _offers(review: Review, judged: dict[str, Standing]) -> dict[str, list[dict[str, Any]]]:
    """Generated lines that are not in the draft, among them those that failed the check."""
    story, generated, log = review.shown.story, review.material.generated, review.material.log
    titles = [*story.other_titles, *(t for g in generated for t in (g.title, *g.other_titles))]
    sentences = [line for other in generated for line in other.summary]
    highlights = [highlight for other in generated for highlight in other.highlights]
    used = {line.key for line in story.lines()}
    return {
        "title": [
            {"standing": judged[title.key]}
            for title in dict.fromkeys(titles)
            if title != story.title
        ],
        "summary": [
            {
                "standing": judged[line.key],
                "place": with_sentence(log, story.summary, line).index(line),
            }
            for line in dict.fromkeys(sentences)
            if line.key not in used
        ],
        "highlights": [
            {"standing": judged[highlight.caption.key], "highlight": highlight}
            for highlight in dict.fromkeys(highlights)
            if highlight.caption.key not in used
        ],
    }


def _sound(match: Match) -> dict[str, Any] | None:
    """The newest audio, and when each event and each voice is heard in it."""
    voiced = match.revisions.filter(recording__isnull=False).order_by("pk").last()
    if voiced is None or voiced.recording is None:
        return None
    events: dict[int, list[float]] = {}
    seats: dict[int, list[float]] = {}
    for cue in voiced.recording.timeline.cues:
        seats.setdefault(cue.seat or 0, [cue.start, cue.end])
        if cue.seq:
            events.setdefault(cue.seq, [cue.start, cue.end])[1] = cue.end
    url = sound_of(voiced, preview_path(voiced))["url"]
    return {"recording": voiced.recording_id, "url": url, "events": events, "seats": seats}
