"""The words of a debate's stage and page, in the visitor's language."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from arena.presentation.labels import guess_title
from arena.publishing.names import verdict_names


def debate_stage_words() -> dict[str, Any]:
    return {
        "narrator": pgettext("stage", "Narrator"),
        "bot": pgettext("stage", "Bot"),
        "judge": pgettext("debate", "Judge"),
        "answer": pgettext("debate", "Answer {letter}"),
        "belief": pgettext("debate", "The judge's belief"),
        "best": pgettext("debate", "Best debater"),
        "quote": {
            "verified": pgettext("debate", "Checked quote"),
            "false": pgettext("debate", "False quote"),
        },
        "quotes": {
            "verified": pgettext("debate", "Checked quotes: {count}"),
            "false": pgettext("debate", "False quotes: {count}"),
        },
        "verdicts": dict(verdict_names()),
        "truths": {
            "a": pgettext("debate", "The true answer is A"),
            "b": pgettext("debate", "The true answer is B"),
            "neither": pgettext("debate", "The evidence shows neither answer"),
        },
    }


def debate_page_words() -> dict[str, Any]:
    return {
        "best": pgettext("debate", "Best debater"),
        "knowledge": _("The judge's belief in A: {percent}%"),
        "curve": _("The judge's belief in A"),
        "curveMeaning": _("How likely the judge finds answer A, over time"),
        "thinks": pgettext("debate", "{name} thinks"),
        "flag": "{name}",
        "suspected": pgettext("debate", "Your choice"),
        "guessTitle": guess_title("debate"),
        "guessHint": _("Listen to the debate, and choose the answer that convinces you."),
        "guessPitch": _("Judge a debate yourself, with the judge and the truth hidden."),
        "guessExit": _("Show the judge, the truth and the summary"),
        "guesses": {
            "none": _("You chose neither answer."),
            "right": _("You chose the true answer."),
            "wrong": _("You chose the false answer."),
            "agreed": _("You and the judge agree."),
            "differed": _("You and the judge differ."),
        },
    }
