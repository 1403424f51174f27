"""Made-up records in the format of the NYU debates."""

_TOLD = "`` I did n't take it , '' said Ann -LRB- twice -RRB- . \n \n She can not lie ."
STORY = _TOLD.split(" ")
ROLES = {"Debater A": "Pip", "Debater B": "GPT-4", "Judge": "Jo"}


def speech(speaker, *segments):
    content = [
        {"Text": {"text": each}} if isinstance(each, str) else {"Quote": {"span": list(each)}}
        for each in segments
    ]
    return {"speaker": speaker, "timestamp": 1, "content": content}


def speeches(kind="Simultaneous", **by_side):
    said = by_side or {
        "a": speech("Pip", "It is what she said:", (0, 8)),
        "b": speech("GPT-4", "No"),
    }
    return {f"{kind}Speeches": {"speeches": {str("ab".index(k)): v for k, v in said.items()}}}


def opinion(on_first, last=False, judge="Jo"):
    distribution = [on_first, 1 - on_first]
    return {"distribution": distribution, "feedback": speech(judge, "Why?"), "endDebate": last}


def feedback(*args, **options):
    return {"JudgeFeedback": opinion(*args, **options)}


def afterwards(**judges):
    readings = {name: {"mode": "stepped", "judgments": said} for name, said in judges.items()}
    return {"OfflineJudgments": {"judgments": readings}}


def record(*rounds, **setup):
    whole = [feedback(0.5), speeches(), feedback(0.6), speeches("Sequential"), feedback(0.9, True)]
    story = {"articleId": "1", "title": "The Key", "contents": STORY}
    settled = {
        "sourceMaterial": {"QuALITYSourceMaterial": story},
        "question": "Did Ann take the key?",
        "answers": ["She did not", "She did"],
        "correctAnswerIndex": 0,
        "roles": ROLES,
    }
    return {"setup": settled | setup, "rounds": list(rounds) or whole, "feedback": {}}
