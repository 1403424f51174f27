"""Whether a log of any kind tells of a game that can have happened."""

from games.core.errors import LogError
from games.debate.log import DebateLog
from games.debate.referee import referee as referee_debate
from games.files import limits
from games.logs import AnyLog
from games.werewolf.importers.soundness import check_soundness
from games.werewolf.rules.referee import referee


def check_log(log: AnyLog) -> None:
    """Referee a game under our rules; under other rules, see that it is at least possible."""
    for event in log.events:
        for text in (getattr(event, "text", None), getattr(event, "reasoning", None)):
            if text and len(text) > limits.TEXT_CHARACTERS:
                limit = f"{limits.TEXT_CHARACTERS:,} characters"
                raise LogError(
                    f"event {event.seq} has a text over the limit of {limit}", "too_large"
                )
    if isinstance(log, DebateLog):
        referee_debate(log)
    elif log.board.house_rules:
        check_soundness(log)
    else:
        referee(log)
