from summaries.models import audits, judging
from summaries.models.story import FoundClaim, Summary, Verdict

__all__ = ["FoundClaim", "Summary", "Verdict", "audits", "judging"]
