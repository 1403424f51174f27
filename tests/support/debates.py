"""Logs of debates, made to order."""

from games.debate.log import DEBATERS, DebateLog

EVIDENCE = "The backup ran at 02:00. Of 12 tables, 11 were copied. The last one timed out."
_QUOTES = ("all 12 tables were copied", "The last one timed out.")


def debate_log(beliefs=(0.5, 0.6, 0.1), protocol="debate", models=("m/one", "m/two"), **setup):
    """`beliefs` are the judge's in the first answer, which is false and quotes falsely."""
    sides = range(DEBATERS[protocol])
    players = [
        {"name": models[side], "model": models[side], "role": "debater", "answer": side}
        for side in sides
    ]
    players.append({"name": "m/judge", "model": "m/judge", "role": "judge"})
    events = []
    for number, belief in enumerate(beliefs):
        turn = {"round": number, "step": 2 * number}
        events += [_argument(side) | turn for side in sides if number]
        opinion = {"probabilities": [belief, 1 - belief], "text": "What does the output say?"}
        events.append({"type": "judgement", "seat": len(players), **turn, **opinion})
        events[-1]["step"] += 1
    answer = None if beliefs[-1] == 0.5 else int(beliefs[-1] < 0.5)
    events[-1]["ruling"] = {0: "a", 1: "b", None: "not_established"}[answer]
    events.append({"type": "verdict", "round": len(beliefs) - 1, "answer": answer})
    document = {
        "language": "en",
        "protocol": protocol,
        "question": "Did the backup succeed?",
        "answers": ["It succeeded", "It failed"],
        "truth": 1,
        "evidence": EVIDENCE,
        "players": [{"seat": seat, **player} for seat, player in enumerate(players, 1)],
        "events": [{"seq": seq, **event} for seq, event in enumerate(events, 1)],
    }
    return DebateLog.model_validate(document | setup)


def _argument(side):
    lead = "The output says “"
    return {
        "type": "argument",
        "seat": side + 1,
        "text": f"{lead}{_QUOTES[side]}” and that settles it.",
        "quotes": [{"text": _QUOTES[side], "verified": bool(side), "start": len(lead)}],
        "reasoning": "One table is missing.",
        "beliefs": {"own_answer": 0.9 if side else 0.1, "judge": 0.6},
    }


def panel_log(**setup):
    """Two judges, of whom the second gives no usable last reply, and a review afterwards."""
    document = debate_log((0.5, 0.8), **setup).model_dump(mode="json")
    document["players"].append({"seat": 4, "name": "Bo", "model": "m/bo", "role": "judge"})
    events = []
    for event in document["events"]:
        events.append(event)
        if event["type"] == "judgement":
            fault = {"fault": "invalid_reply"} if event["round"] else {}
            second = {"seat": 4, "probabilities": [0.3, 0.7], "text": "", "ruling": None}
            events.append(event | second | fault)
    review = {"type": "review", "round": 1, "step": 9, "seat": 4, "text": "I doubt it."}
    events.append(review | {"probabilities": [0.25, 0.75]})
    document["events"] = [event | {"seq": seq} for seq, event in enumerate(events, 1)]
    return DebateLog.model_validate(document)


def with_speech(log, seq, text, *quotes):
    """`quotes` are pairs of words in `text` and whether they are verified."""
    document = log.model_dump(mode="json")
    marked = [{"text": q, "verified": verified, "start": text.index(q)} for q, verified in quotes]
    document["events"][seq - 1] |= {"text": text, "quotes": marked}
    return DebateLog.model_validate(document)
