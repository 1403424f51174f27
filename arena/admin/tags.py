from django import template

from arena.admin.causes import explained
from arena.admin.states import match_pills, seated, stage_name, status_pill, stop_of
from arena.admin.stopping import can_stop_game
from arena.pipeline.jobs.models import Job
from arena.pipeline.jobs.stopping import can_stop
from arena.presentation.language import visitor_language
from arena.publishing.models import Match
from games.core.languages import LANGUAGES
from games.models import Game
from games.models.calls import dollars
from summaries.evidence import plain_words

_STOCK_REASONS = [
    f"reason.{name}" for name in ("built", "unchecked", "moved", "no_checker", "uncited")
]

register = template.Library()
register.filter(can_stop)
register.filter(can_stop_game)
register.filter(dollars)
register.filter(match_pills)
register.filter(seated)
register.filter(stage_name)
register.filter(status_pill)


@register.filter
def cause(row: Job | Game, limit: int = 400) -> str:
    return explained(*stop_of(row), limit)


@register.filter
def revision_number(match: Match, revision_id: int) -> int:
    return match.revision_numbers[revision_id]


@register.filter
def translated_reason(reason: str) -> str:
    """A verdict's reason is stored in the story's language. The stock ones exist in both."""
    for key in _STOCK_REASONS:
        if any(reason == plain_words(key, language) for language in LANGUAGES):
            return plain_words(key, visitor_language())
    return reason
