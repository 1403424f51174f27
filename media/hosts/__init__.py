"""One host for each kind of contest."""

from games.core.languages import Language
from games.debate.log import DebateLog
from games.logs import AnyLog
from media.hosts.debate import DebateHost
from media.hosts.host import Host
from media.hosts.werewolf import WerewolfHost


def host_of(log: AnyLog, language: Language) -> Host:
    return DebateHost(log, language) if isinstance(log, DebateLog) else WerewolfHost(log, language)
