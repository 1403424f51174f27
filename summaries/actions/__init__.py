from summaries.actions.signing import sign_off
from summaries.actions.writing import write_story

__all__ = ["sign_off", "write_story"]
