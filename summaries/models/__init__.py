from summaries.models.audits import Audit, AuditVerdict
from summaries.models.judging import Appointment, CheckerSetting, DebateScore, FoundContradiction
from summaries.models.story import FoundClaim, Summary, Verdict

__all__ = [
    "Appointment",
    "Audit",
    "AuditVerdict",
    "CheckerSetting",
    "DebateScore",
    "FoundClaim",
    "FoundContradiction",
    "Summary",
    "Verdict",
]
