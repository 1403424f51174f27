"""How a long action talks to whoever runs it, without knowing who that is."""

from contextlib import AbstractContextManager

from django.db import transaction


class Work:
    """Unattended work. The job runner's subclass shows progress and enforces its lease."""

    def progress(self, done: float, total: float | None) -> None:
        """Report how far the work is. It may raise, to stop work that is no longer wanted."""

    def advanced(self) -> None:
        """Say that a piece is stored for good, so that another attempt would start further on."""

    def stopped_by(self) -> str:
        """Who has stopped the work, as of this moment, if anybody has. Any thread may ask."""
        return ""

    def note(self, message: str) -> None:
        """Tell the user something that is not a failure: an estimate, a warning, a fallback."""

    def saving(self) -> AbstractContextManager[None]:
        """The transaction for storing results. It opens only while the work is still ours."""
        return transaction.atomic()
