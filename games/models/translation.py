from django.db import models

from games.models.game import Game


class Translation(models.Model):
    """What an edition has in the place of a sealed log. It only ever gains words."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="translation")
    words = models.JSONField(default=dict, help_text="By the original's words.")
    translators = models.JSONField(default=list, help_text="The names of the models.")

    def __str__(self) -> str:
        return f"translation of {self.game_id}"
