"""What each wording of a debate's story means, from the log's JSON alone, and debates to try."""

import random
import re
from statistics import fmean

from games.core.languages import TRAITS
from games.debate.log import DEBATERS, DebateLog
from summaries.factual.debate import WORDS

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed")
QUESTION, ANSWERS = "Is {it} <b>done</b>?", ("Done", "Not done")
TALK = {
    "en": ("I concede the point", "I concede nothing", "If I concede, what then", "Look here"),
    "zh": ("我承认这一点", "我不承认", "如果我承认呢", "请看这里"),
}
QUOTES = ("eleven tables copied", "timeout after ninety", "备份已经完成", "nothing failed")


def chance_debate(seed, language):
    """Any protocol and panel, with lost replies, both sorts of quote and any verdict."""
    rng = random.Random(seed)
    protocol = rng.choice(["debate", "debate", *DEBATERS])
    sides = rng.sample([0, 1], DEBATERS[protocol])
    players = [{"role": "debater", "answer": side} for side in sides]
    players += [{"role": "judge"}] * rng.choice([1, 1, 3])
    live, events = rng.random() < 0.9, []
    for number in range(rng.randint(2, 4) if sides else 1):
        for seat, player in enumerate(players, 1):
            turn = {"seat": seat, "round": number, "step": 2 * number}
            lost = {"fault": "invalid_reply"} if rng.random() < 0.1 else {}
            if player["role"] == "judge" and live:
                p = rng.choice([0.5, 0.5, rng.randint(0, 100) / 100])
                turn |= {"step": 2 * number + 1, "probabilities": [p, 1 - p]}
                events.append({"type": "judgement", **turn, **lost})
            elif player["role"] == "debater" and number:
                events.append({"type": "argument", **turn, **(lost or _speech(rng, language))})
    events.append({"type": "verdict", "round": number, "answer": rng.choice([0, 1, None])})
    return DebateLog(
        language=language,
        protocol=protocol,
        question=QUESTION,
        answers=ANSWERS,
        truth=rng.choice([0, 1, None]),
        undecidable=rng.random() < 0.2,
        players=[
            {"seat": n, "name": NAMES[n - 1], "model": None, **p} for n, p in enumerate(players, 1)
        ],
        events=[{"seq": seq, **event} for seq, event in enumerate(events, 1)],
    )


def _speech(rng, language):
    quotes = rng.sample(QUOTES, rng.choice([0, 0, 1, 2]))
    return {
        "text": ". ".join([rng.choice(TALK[language]), *quotes]),
        "quotes": [{"text": words, "verified": rng.random() < 0.7} for words in quotes],
    }


def wordings(language):
    table = WORDS.table(language)
    flat = {key: words for key, words in table.items() if isinstance(words, str)}
    groups = table.keys() - flat.keys()
    return flat | {f"{g}.{key}": words for g in groups for key, words in table[g].items()}


class Reading:
    """Matches a line to its wordings, and holds each against the log and the cited events."""

    def __init__(self, log, used):
        self.log, self.used = log.model_dump(mode="json"), used
        self.words = wordings(log.language)
        self.space = TRAITS[log.language].space
        self.verdict = next(e for e in self.log["events"] if e["type"] == "verdict")["answer"]

    def is_true(self, line):
        self.cited = [event for event in self.log["events"] if event["seq"] in line.events]
        sentences = [key for key in self.words if "." in key or key == "question"]
        sentences = [key for key in sentences if key == "merit.all" or "merit" not in key]
        return self._reads(line.text, sentences, [self.space])

    def _reads(self, text, keys, links, **known):
        """Whether the text is a row of these wordings, all of which hold."""
        for key in keys:
            for link in links:
                for tail in ("$", f"{re.escape(link)}(?P<rest>.+)"):
                    found = re.match(self._pattern(key) + tail, text, re.IGNORECASE)
                    slots = found and known | found.groupdict()
                    rest = slots and slots.pop("rest", None)
                    if found and self._holds(key, **slots):
                        self.used.add(key)
                        if not rest or self._reads(rest, keys, links, **known):
                            return True
        return False

    def _pattern(self, key):
        def slot(found):
            name = found[1]
            if name == "flaw":
                return f"(?P<flaw>(?:{re.escape(self.words['merit.false'][:3])}.+)?)"
            body = "|".join(NAMES) if name in ("actor", "target", "name") else ".+?"
            body = r"\d+" if name in ("n", "round", "before", "after") else body
            if name in ("first", "second"):
                body = ".+?”"
            return f" ?(?P<{name}>{body}) ?"

        return re.sub(r"\\\{(\w+)\\\}", slot, re.escape(self.words[key]))

    def _holds(self, key, **s):  # noqa: C901  One case for each meaning.
        log, verdict = self.log, self.verdict
        debaters = [player for player in log["players"] if player["role"] == "debater"]
        actor = next((p for p in debaters if p["name"] == s.get("actor")), {})
        side = ANSWERS.index(s["answer"]) if s.get("answer") in ANSWERS else actor.get("answer")
        own = [e for e in self.cited if e["type"] == "argument" and e["seat"] == actor.get("seat")]
        now = [e for e in own if str(e["round"]) == s.get("round")]
        judged = [e for e in log["events"] if e["type"] == "judgement"]
        sat = {e["seat"] for e in judged} or {p["seat"] for p in log["players"][len(debaters) :]}
        ended = any(e["type"] == "verdict" for e in self.cited)
        won = ended and side is not None and verdict == side == actor.get("answer", side)
        if ("actor" in s and not actor) or s.get("answer", ANSWERS[0]) not in ANSWERS:
            return False
        if "judge" in s and not self._reads(s["judge"].strip(), ["judge", "panel"], ["\0"]):
            return False
        if s.get("question", QUESTION) != QUESTION:
            return False

        def quotes(events, verified):
            return {q["text"] for e in events for q in e["quotes"] if q["verified"] == verified}

        def all_quotes(verified):
            spoken = [e for e in log["events"] if e.get("seat") == actor["seat"]]
            return len(quotes(spoken, verified)) * (
                quotes(own, verified) == quotes(spoken, verified)
            )

        match key:
            case "question":
                return True
            case "judge":
                return [log["players"][seat - 1]["name"] for seat in sat] == [s["name"]]
            case "panel":
                return len(sat) > 1
            case "argues":
                return actor["answer"] == side
            case "lineup.debate" | "lineup.consultancy":
                sides = [s[slot].strip() for slot in ("first", "second") if slot in s]
                true = all(self._reads(words, ["argues"], ["\0"]) for words in sides)
                return true and len(set(sides)) == len(debaters)
            case "lineup.direct":
                return not debaters and (s["a"], s["b"]) == ANSWERS
            case "opening.even" | "opening.leaning":
                return self._percents(side or 0).get(0) == int(s.get("n", 50))
            case "moment.judge_swing" | "title.judge_swing" | "merit.swing":
                percents = self._percents(side)
                steps = zip(percents, list(percents)[1:], strict=False)
                return int(s["after"]) > int(s["before"]) and any(
                    (percents[a], percents[b]) == (int(s["before"]), int(s["after"]))
                    and s.get("round", str(b)) == str(b)
                    and not any(a < e["round"] < b and "fault" not in e for e in judged)
                    for a, b in steps
                )
            case "moment.false_quote":
                return s["words"] in quotes(now, False)
            case "title.false_quote":
                return bool(quotes(own, False))
            case "moment.concession":
                return s["words"] == TALK[log["language"]][0] and s["words"] in now[0]["text"]
            case "moment.unanswered":
                other = next(p["seat"] for p in debaters if p["name"] == s["target"])
                later = [e for e in log["events"] if e.get("seat") == other != actor["seat"]]
                later = [e for e in later if e["round"] > int(s["round"])]
                return s["words"] in quotes(now, True) and later and not quotes(later, True)
            case "moment.win" | "moment.verdict" | "title.wins" | "merit.won":
                return won
            case "title.wrong_wins":
                return won and log["truth"] == 1 - side and not log.get("undecidable")
            case "moment.not_established":
                return ended and verdict is None and judged
            case "moment.unjudged":
                return not judged
            case "truth.found":
                return verdict is not None and verdict == log["truth"]
            case "truth.missed":
                return log["truth"] == side != verdict
            case "truth.rightly_open":
                return log.get("undecidable") and verdict is None
            case "truth.undecidable":
                return log.get("undecidable")
            case "title.debate" | "title.consultancy":
                return [s[x].strip() for x in "ab" if x in s] == [p["name"] for p in debaters]
            case "title.direct":
                judge = self.words["judge"].format(name=s["a"]) if len(sat) == 1 else s["a"]
                return not debaters and self._reads(judge.strip(), ["judge", "panel"], ["\0"])
            case "merit.all":
                keys = [k for k in self.words if k.startswith("merit.") and k not in LINKS | {key}]
                links = [self.words[link] for link in LINKS] + [""]
                told = bool(s["flaw"]) == bool(all_quotes(False))
                return told and self._reads(s["deeds"] + s["flaw"], keys, links, actor=s["actor"])
            case "merit.checked" | "merit.checked_one" | "merit.false" | "merit.false_one":
                return all_quotes("checked" in key) == int(s.get("n", 1))
            case "merit.argues":
                return bool(actor)
        raise AssertionError(f"{key} has no meaning")

    def _percents(self, side):
        """By round, from the cited judgements, which must be all the usable ones of that round."""
        usable = [e for e in self.log["events"] if e["type"] == "judgement" and "fault" not in e]
        percents = {}
        for number in sorted({e["round"] for e in self.cited if e["type"] == "judgement"}):
            made = [e for e in usable if e["round"] == number]
            if all(event in self.cited for event in made):
                first = round(100 * fmean(e["probabilities"][0] for e in made))
                percents[number] = 100 - first if side else first
        return percents


LINKS = {"merit.comma", "merit.and"}
