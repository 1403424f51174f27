from datetime import datetime


class WolfcastError(Exception):
    """A failure whose message names its cause and is fit to show to the user."""


class LogError(WolfcastError):
    """A file or a document is no log that can be stored."""


class Paused(WolfcastError):
    """Work stopped without loss, and can go on once the cause is mended."""


class Waiting(Exception):
    """There is nothing to do until then, or until the work is asked for again."""

    def __init__(self, until: datetime) -> None:
        super().__init__(until)
        self.until = until
