from functools import cached_property

from django.db import models

from games.models import Game
from media.timeline import Timeline


class Recording(models.Model):
    """The audio of a game or of a cut, with the timeline that was measured while mixing it."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="recordings")
    inputs = models.CharField(max_length=64, help_text="A hash of all that the file depends on.")
    audio = models.FileField(max_length=200)
    size = models.PositiveBigIntegerField()
    duration = models.FloatField()
    engine = models.CharField(max_length=20)
    timeline_data = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "inputs"], name="recording_once")]

    def __str__(self) -> str:
        return f"recording of {self.game_id}"

    @cached_property
    def timeline(self) -> Timeline:
        return Timeline.model_validate(self.timeline_data)


class Cover(models.Model):
    """A match's pictures under one title: 16:9, and square."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="covers")
    inputs = models.CharField(max_length=64, help_text="A hash of all that the files depend on.")
    title = models.TextField()
    wide = models.FileField(max_length=200)
    square = models.FileField(max_length=200)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "inputs"], name="cover_once")]

    def __str__(self) -> str:
        return f"cover of {self.game_id}"


class Video(models.Model):
    """An MP4 of the stage: the whole match, its highlights, its episode or a short."""

    class Kind(models.TextChoices):
        WHOLE = "video"
        HIGHLIGHTS = "highlights"
        EPISODE = "episode"
        SHORT = "short"

    CUTS = (Kind.EPISODE, Kind.SHORT)

    game = models.ForeignKey(Game, models.CASCADE, related_name="videos")
    kind = models.CharField(max_length=10, choices=Kind)
    at = models.PositiveIntegerField(
        default=0, db_default=0, help_text="The event of a short's highlight, if one was chosen."
    )
    edition = models.CharField(max_length=64, help_text="A hash of the words and sound it shows.")
    inputs = models.CharField(max_length=64, help_text="A hash of all that the file depends on.")
    file = models.FileField(max_length=200)
    size = models.PositiveBigIntegerField()
    duration = models.FloatField()
    chapters = models.JSONField()
    rendered_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "edition", "kind", "at"], name="video_once")
        ]

    def __str__(self) -> str:
        return f"{self.name} of {self.game_id}"

    @property
    def name(self) -> str:
        """In its address and its file's name, such as `episode` or `short-37`."""
        return video_name(self.kind, self.at)


def video_name(kind: str, at: int = 0) -> str:
    return f"{kind}-{at}" if at else str(kind)
