from summaries.models import audits, judging  # noqa: F401
from summaries.models.story import FoundClaim, Summary, Verdict

__all__ = ["FoundClaim", "Summary", "Verdict"]
