"""What the desk's templates share."""

from django import template

from arena.admin.states import STAGE_NAMES, game_pill, job_pill, match_pills, seated
from games.models.calls import dollars

register = template.Library()
register.filter(dollars)
register.filter(game_pill)
register.filter(job_pill)
register.filter(match_pills)
register.filter(seated)


@register.filter
def stage_name(stage: str) -> str:
    return str(STAGE_NAMES.get(stage, stage))
