"""How much of the prompts for a story, its check and its judging a provider can take from cache.

    python -m benchmarks.prompt_cache

The demo's sample matches are told and judged on the stand-in, whose writer hands in the sample's
story. The cache is worked out from the calls that arrive, by the rules that providers publish: a
prefix of 1,024 tokens or more, schema first, that was in a call answered before this one began.
A token is taken as four bytes, and a cached one costs a tenth. No real provider is measured.
"""

import json
import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from benchmarks.bench import empty_home
from games.core.languages import Language
from games.llm.messages import BYTES_A_TOKEN
from summaries.story import Story
from tests.support.provider import Provider, Request

DELAY = 2.0
SHORTEST_PREFIX, CACHED_PRICE = 1024, 0.1
# The judge's prompts, against sending all its calls at once.
TARGET = 0.3


def prompt_of(request: Request) -> str:
    return json.dumps(request.schema) + request.prompt


def shared_by(one: str, other: str) -> str:
    alike = takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))
    return one[: len(list(alike))]


def tokens(text: str) -> int:
    return len(text.encode()) // BYTES_A_TOKEN


def paid_for(name: str, requests: Sequence[Request]) -> float:
    """In tokens at the full price."""
    sent, cached = sum(tokens(prompt_of(request)) for request in requests), 0
    for request in requests:
        answered = [prompt_of(other) for other in requests if other.at + DELAY <= request.at]
        prefixes = (tokens(shared_by(prompt_of(request), other)) for other in answered)
        cached += max((length for length in prefixes if length >= SHORTEST_PREFIX), default=0)
    paid = sent - cached * (1 - CACHED_PRICE)
    print(f"  {name}: {len(requests)} calls, {sent:,} tokens, {cached:,} cached, pays {paid:,.0f}")
    return paid


def as_reply(story: Story) -> dict[str, object]:
    document = story.model_dump(mode="json")
    captions = enumerate((highlight["caption"] for highlight in document["highlights"]), 1)
    return {
        "summary": document["summary"],
        "titles": [document["title"], *document["other_titles"]],
        "captions": [{"moment": number, **caption} for number, caption in captions],
        "mvp": document["mvp"] and {"seat": document["mvp"]["seat"], **document["mvp"]["reason"]},
    }


def measure(provider: Provider, language: Language) -> float:
    from arena.demo.samples import read_sample
    from games.actions.calling import ask_together
    from games.actions.contestants import contestant_for
    from games.actions.storing import store_log
    from games.models import Game
    from games.work import Work
    from summaries.actions import write_story
    from summaries.actions.judging import judge_debate
    from summaries.judge.scoring import seat_question
    from summaries.judge.transcript import TableTranscript
    from tests.support.judging import honest_judge
    from tests.support.story_writer import Newsroom

    def calls() -> list[Request]:
        made, provider.requests = provider.requests, []
        return made

    sample = read_sample(language)
    game, _ = store_log(sample.log, Game.Origin.IMPORTED)
    print(f"The sample match in {language}")
    provider.respond = Newsroom(as_reply(sample.story))
    write_story(game, Work())
    writing, *checking = calls()
    story = paid_for("story", [writing]) + paid_for("check", checking)

    provider.respond = honest_judge
    judge, debate = contestant_for(provider.model), TableTranscript(game.log)
    questions = [seat_question(judge, game, debate, seat) for seat in debate.speakers]
    ask_together([replace(q, key="at once") for q in questions], Work(), lambda *_: None)
    at_once = paid_for("judge, if all calls went at once", calls())
    judge_debate(game, Work())
    judging = paid_for("judge", calls())
    print(f"  judge: {judging / at_once:.2f} x (target: at most {TARGET})")
    print(f"  all three: {(story + judging) / (story + at_once):.2f} x")
    return judging / at_once


def main() -> None:
    with Provider() as provider:
        provider.delay = DELAY
        duties = dict.fromkeys(("WOLFCAST_WRITER_MODEL", "WOLFCAST_JUDGE_MODEL"), provider.model)
        os.environ.update(provider.env | duties)
        with empty_home():
            sys.exit(max(measure(provider, "en"), measure(provider, "zh")) > TARGET)


if __name__ == "__main__":
    main()
