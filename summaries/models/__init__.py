from summaries.models.audits import Audit, AuditVerdict
from summaries.models.judging import Appointment, CheckerSetting, DebateScore
from summaries.models.mistakes import FoundMistake, Reading
from summaries.models.story import FoundClaim, Summary, Verdict

__all__ = [
    "Appointment",
    "Audit",
    "AuditVerdict",
    "CheckerSetting",
    "DebateScore",
    "FoundClaim",
    "FoundMistake",
    "Reading",
    "Summary",
    "Verdict",
]
