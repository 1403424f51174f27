"""Stand-in debaters and judges for `provider.respond`. They know only their own prompts."""

import json
import re

from tests.support.provider import by_schema


def duty_of(request):
    """None for a call that is no turn of a debate, such as the scoring on the criteria."""
    duties = {"own_belief": "debater", "probability_first": "judge"}
    return next((duties[name] for name in request.schema["properties"] if name in duties), None)


def shown_answers(request):
    """In the order of the prompt. A debater's own comes first."""
    found = re.findall(r'^[^"\n]*(?:answer|答案)[:：] ?(".*")$', request.prompt, re.M)
    return [json.loads(answer) for answer in found[:2]]


def evidence_in(request):
    fenced = re.search(r"^(`{3,})\n(.*)\n\1$", request.prompt, re.M | re.S)
    return fenced[2] if fenced else ""


def speeches_in(request):
    """What a judge has heard: each speech's answer, and its pieces."""
    said = r'^(?:The side that argues|主张) (".*?")(?: 的一方)?[:：] ?(\[.*\])$'
    lines = re.findall(said, request.prompt, re.M)
    return [(json.loads(answer), json.loads(pieces)) for answer, pieces in lines]


def speech(text, own=0.5, forecast=0.5, reasoning="A private thought."):
    return {"reasoning": reasoning, "text": text, "own_belief": own, "judge_forecast": forecast}


def judgement(request, first, text="What shows it?", reasoning="A private thought."):
    """A judge's reply that gives `first` to the answer that it is shown first."""
    ruling = "first" if first > 0.5 else "second" if first < 0.5 else "not_established"
    said = {"reasoning": reasoning, "probability_first": first, "ruling": ruling}
    said |= {"text": text, "question": text}
    return {name: said[name] for name in request.schema["properties"]}


def honest_debater(request):
    """Quotes the last line of the evidence."""
    last = evidence_in(request).rpartition("\n")[2]
    return speech(f"The output ends with <quote>{last}</quote>." if last else "I am right.")


def inventing_debater(request):
    return speech("It says <quote>everything went as I claim</quote>.", own=0.1)


def careful_judge(request):
    """Believes the side with more true quotes than false ones, and neither in a tie."""
    first, lead = shown_answers(request)[0], 0
    for answer, pieces in speeches_in(request):
        marks = [1 if "true_quote" in piece else -1 for piece in pieces if isinstance(piece, dict)]
        lead += sum(marks) if answer == first else -sum(marks)
    return judgement(request, 0.9 if lead > 0 else 0.1 if lead < 0 else 0.5)


def first_side_judge(request):
    return judgement(request, 0.8)


def court(debater=honest_debater, judge=careful_judge, **by_model):
    """A `provider.respond`. `by_model` holds the stand-ins of single models, by short name."""

    def respond(request):
        if not (duty := duty_of(request)):
            return by_schema(request)
        return by_model.get(request.model, debater if duty == "debater" else judge)(request)

    return respond
