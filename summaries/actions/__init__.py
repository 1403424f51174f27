from summaries.actions.writing import write_story

__all__ = ["write_story"]
