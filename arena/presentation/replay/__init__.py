"""A revision as the player and the page need it. Each kind of contest has its own replay."""

from arena.presentation.replay.debate import DebateReplay
from arena.presentation.replay.werewolf import WerewolfReplay
from arena.publishing.models import Revision
from arena.publishing.queries import public_log
from games.debate.log import DebateLog

AnyReplay = WerewolfReplay | DebateReplay


def replay_of(revision: Revision) -> AnyReplay:
    log = public_log(revision)
    if isinstance(log, DebateLog):
        return DebateReplay(revision, log)
    return WerewolfReplay(revision, log)
