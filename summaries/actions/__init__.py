from summaries.actions.checking import check_story, sign_off
from summaries.actions.writing import write_story

__all__ = ["check_story", "sign_off", "write_story"]
