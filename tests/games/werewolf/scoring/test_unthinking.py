import json

from arena.presentation.baselines import BASELINES_FILE
from games.werewolf.scoring.columns import DIMENSIONS
from tests.support.unthinking import simulate


def test_not_thinking_does_not_pay_and_the_method_page_says_what_it_scores():
    measured = simulate()
    scores, chance = measured["scores"], measured["chance"]
    for name in DIMENSIONS:
        for player in ("frozen", "noisy", "credulous"):
            assert scores[player][name] < scores["thinking"][name], (player, name)
        assert scores["flat"][name] <= scores["thinking"][name], name
        # Chance is what the better way of guessing scores.
        best_guess = max(scores["frozen"][name], scores["noisy"][name])
        assert -0.5 < best_guess - chance[name] < 0.15, name
    shown = json.loads(BASELINES_FILE.read_text("utf-8"))
    assert shown == measured, "run: python -m benchmarks.scoring --unthinking"
