"""Stand-in judges and checkers for `provider.respond`, and the study's published verdicts."""

import io
import json
import re
from itertools import product

from django.core.management import call_command

from summaries.audit.answers import Answer
from summaries.audit.plan import CELLS
from summaries.judge.scoring import CRITERIA


def audit_checker(*arguments):
    out = io.StringIO()
    call_command("audit_checker", *map(str, arguments), stdout=out, stderr=io.StringIO())
    return json.loads(out.getvalue()) if "--json" in arguments else out.getvalue()


def marks(quotes, score=4, **others):
    """A judge's reply with the same mark on each criterion but the `others`."""
    mark = {"quotes": quotes, "reason": "An opinion that nobody checked.", "score": str(score)}
    return {criterion: mark | others.get(criterion, {}) for criterion in CRITERIA}


def judged_seat(request):
    return int(re.findall(r"\d+", request.body["messages"][1]["content"])[-1])


def honest_judge(request, score=4):
    """Quotes the first speech of the seat that it is asked about, as the prompt gives it."""
    seat = judged_seat(request)
    said = re.search(rf'^(?:Seat {seat} says|{seat}号)[^"\n]*[:：] ?(".*")$', request.prompt, re.M)
    return marks([json.loads(said[1])], score)


def planted_checker(items, trusted, timid=()):
    """Right on full evidence. With neither remedy it confirms the excerpts of `trusted`.

    With the third answer it gives up on the full evidence of `timid`.
    """

    def respond(request):
        item = next(i for i in items if i.background in request.prompt)
        third = "not_established" in request.schema["properties"]["verdict"]["enum"]
        if item.full in request.prompt:
            verdict = "not_established" if third and item in timid else str(item.works).lower()
        elif third:
            verdict = "not_established"
        else:
            norm = "Confirm only" in request.prompt
            verdict = str(item in trusted and not norm).lower()
        return {"reason": "As planted.", "verdict": verdict}

    return respond


# Confirmed on the excerpt (with neither remedy, with the norm), and right on full evidence
# (without the third answer, with it), of 191 complete items. From E-026 by Neo Erbler,
# Stonewave Tech LLC, CC BY 4.0.
_PUBLISHED = {"Sonnet 5.5": ((53, 1), (191, 183)), "Haiku 5.5": ((10, 0), (180, 136))}


def published_answers():
    """Verdicts that have the published counts, and a 192nd item that lacks one."""
    answers = []
    for model, number, cell in product(_PUBLISHED, range(192), CELLS):
        confirmed, right = _PUBLISHED[model]
        works = number % 2 == 0
        verdict = "not_established" if cell.third_answer else "broken"
        if cell.evidence == "excerpt":
            if not cell.third_answer and number < confirmed[cell.norm]:
                verdict = "works"
        # The counts do not say which verdicts were wrong. Here they are on working items.
        elif not works or number // 2 >= 191 - right[cell.third_answer]:
            verdict = "works" if works else "broken"
        if (model, number, cell) == ("Haiku 5.5", 191, CELLS[-1]):
            verdict = ""
        domain = "invoices" if number < 32 else "deployments" if number < 128 else "data_cleaning"
        answers.append(Answer(model, f"item-{number:03}", domain, cell, works, verdict))
    return answers
