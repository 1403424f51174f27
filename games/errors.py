class WolfcastError(Exception):
    """A failure whose message names its cause and is fit to show to the user."""


class Paused(WolfcastError):
    """Work stopped without loss, and can go on once the cause is mended."""
