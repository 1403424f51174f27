"""A game's scores, kept so that lists and rankings need no log."""

from functools import partial

from django.db import models

from games.models.game import Game, Player
from games.werewolf.scoring.columns import BINS

# Null is "nothing to count", which is not 0.
_score = partial(models.FloatField, null=True)
_count = partial(models.PositiveIntegerField, default=0)
_sum = partial(models.FloatField, default=0)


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

    first_order = _score()
    second_order = _score()
    stability = _score()
    dynamic_update = _score()
    strategy = _score()
    depth = _score()
    first_order_chance = _score()
    second_order_chance = _score()
    stability_chance = _score()
    dynamic_update_chance = _score()
    strategy_chance = _score()
    depth_chance = _score()
    update_cases = _count()
    false_claims = _count()
    talked_out = _count()

    vote_accuracy_hits = _count()
    vote_accuracy_of = _count()
    skill_efficiency_hits = _count()
    skill_efficiency_of = _count()
    kill_precision_hits = _count()
    kill_precision_of = _count()
    village_wins = _count()
    village_seats = _count()
    wolf_wins = _count()
    wolf_seats = _count()
    decisions = _count()
    invalid_replies = _count()

    snapshots = _count()
    impossible_snapshots = _count()
    answers = _count()
    provable = _count()
    supported = _count()
    slips = _count()
    reads = _count()
    reads_right = _count()
    reads_expected = _sum()
    forecasts = _count()
    certain = _count()
    certain_right = _count()
    brier_sum = _sum()
    brier_chance_sum = _sum()

    def __str__(self) -> str:
        return f"{self.score_id}, {self.player}"


# For each bin of the reliability plot: forecasts, those that were right, summed confidence.
for index in BINS:
    SeatScore.add_to_class(f"bin{index}_count", _count())
    SeatScore.add_to_class(f"bin{index}_right", _count())
    SeatScore.add_to_class(f"bin{index}_confidence", _sum())
