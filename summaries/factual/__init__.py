from games.rules.log import GameLog
from games.wording import WIN_TYPE_NAMES, written_language
from summaries.story import Highlight, Line, Story


def story_from_facts(log: GameLog) -> Story:
    language, end = written_language(log.language), log.outcome
    line = Line(text=WIN_TYPE_NAMES[language][end.win_type], events=(end.seq,))
    finale = Highlight(kind="finale", seq=end.seq, last_seq=end.seq, caption=line)
    return Story(language=language, title=line, summary=(line,), highlights=(finale,), mvp=None)
