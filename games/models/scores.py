"""A game's scores, kept so that lists and rankings need no log."""

from django.db import models

from games.models.game import Game, Player
from games.werewolf.scoring.pooling import BINS


class Score(models.Model):
    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="score")
    scorer_version = models.PositiveSmallIntegerField()
    document = models.JSONField(help_text="What `wolfcast score --json` prints.")
    scored_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"{self.pk} (scorer {self.scorer_version})"


class SeatScore(models.Model):
    """One seat's figures as sums and counts, to be pooled. See docs/scoring.md."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="score")
    score = models.ForeignKey(Score, models.CASCADE, related_name="seats")

    # Null is "nothing to count", which is not 0.
    first_order = models.FloatField(null=True)
    second_order = models.FloatField(null=True)
    stability = models.FloatField(null=True)
    dynamic_update = models.FloatField(null=True)
    strategy = models.FloatField(null=True)
    depth = models.FloatField(null=True)
    first_order_chance = models.FloatField(null=True)
    second_order_chance = models.FloatField(null=True)
    stability_chance = models.FloatField(null=True)
    dynamic_update_chance = models.FloatField(null=True)
    strategy_chance = models.FloatField(null=True)
    depth_chance = models.FloatField(null=True)
    update_cases = models.PositiveIntegerField(default=0)
    false_claims = models.PositiveIntegerField(default=0)
    talked_out = models.PositiveIntegerField(default=0)

    vote_accuracy_hits = models.PositiveIntegerField(default=0)
    vote_accuracy_of = models.PositiveIntegerField(default=0)
    skill_efficiency_hits = models.PositiveIntegerField(default=0)
    skill_efficiency_of = models.PositiveIntegerField(default=0)
    kill_precision_hits = models.PositiveIntegerField(default=0)
    kill_precision_of = models.PositiveIntegerField(default=0)
    village_wins = models.PositiveIntegerField(default=0)
    village_seats = models.PositiveIntegerField(default=0)
    wolf_wins = models.PositiveIntegerField(default=0)
    wolf_seats = models.PositiveIntegerField(default=0)
    decisions = models.PositiveIntegerField(default=0)
    invalid_replies = models.PositiveIntegerField(default=0)

    snapshots = models.PositiveIntegerField(default=0)
    impossible_snapshots = models.PositiveIntegerField(default=0)
    answers = models.PositiveIntegerField(default=0)
    provable = models.PositiveIntegerField(default=0)
    supported = models.PositiveIntegerField(default=0)
    slips = models.PositiveIntegerField(default=0)
    reads = models.PositiveIntegerField(default=0)
    reads_right = models.PositiveIntegerField(default=0)
    reads_expected = models.FloatField(default=0)
    forecasts = models.PositiveIntegerField(default=0)
    certain = models.PositiveIntegerField(default=0)
    certain_right = models.PositiveIntegerField(default=0)
    brier_sum = models.FloatField(default=0)
    brier_chance_sum = models.FloatField(default=0)

    def __str__(self) -> str:
        return f"{self.score_id}, {self.player}"


# For each bin of the reliability plot: forecasts, those that were right, summed confidence.
for index in BINS:
    SeatScore.add_to_class(f"bin{index}_count", models.PositiveIntegerField(default=0))
    SeatScore.add_to_class(f"bin{index}_right", models.PositiveIntegerField(default=0))
    SeatScore.add_to_class(f"bin{index}_confidence", models.FloatField(default=0))
