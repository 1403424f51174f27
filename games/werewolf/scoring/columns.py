"""The columns of a seat's row of scores, and the figures that are pooled from them."""

SCORER_VERSION = 2

DIMENSIONS = ("first_order", "second_order", "stability", "dynamic_update", "strategy", "depth")
METRICS = ("vote_accuracy", "skill_efficiency", "kill_precision")
# Where the bins of the reliability plot meet.
BIN_EDGES = (0.5, 0.6, 0.7, 0.8, 0.9)
BINS = range(len(BIN_EDGES) + 1)
EDGE_RANGE = (-1.0, 1.0)

# Each rate's numerator and denominator.
RATES = {
    **{metric: (f"{metric}_hits", f"{metric}_of") for metric in METRICS},
    "village_win_rate": ("village_wins", "village_seats"),
    "wolf_win_rate": ("wolf_wins", "wolf_seats"),
    "invalid_rate": ("invalid_replies", "decisions"),
    "talked_out_rate": ("talked_out", "false_claims"),
    "slip_rate": ("slips", "answers"),
    "proof_rate": ("supported", "provable"),
    "impossible_rate": ("impossible_snapshots", "snapshots"),
    "certainty_rate": ("certain", "forecasts"),
    "certainty_accuracy": ("certain_right", "certain"),
    "read_accuracy": ("reads_right", "reads"),
}
# Each mean's sum and count, and the range of its values.
MEANS = {
    "brier": ("brier_sum", "forecasts", (0, 1)),
    "brier_chance": ("brier_chance_sum", "forecasts", (0, 1)),
    "read_chance": ("reads_expected", "reads", (0, 1)),
}
SCORES = (*DIMENSIONS, *(f"{dimension}_chance" for dimension in DIMENSIONS))
SUMS = (
    *(column for pair in RATES.values() for column in pair),
    *(column for column, _, _ in MEANS.values()),
    *(f"bin{index}_{part}" for index in BINS for part in ("count", "right", "confidence")),
    "update_cases",
)
# The numeric columns of a seat's row. Only the dimensions and their chance levels can be None.
ROW_COLUMNS = tuple(dict.fromkeys((*SCORES, *SUMS)))
