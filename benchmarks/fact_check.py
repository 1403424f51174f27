"""How many true lines the fact check loses, and how many false ones it lets through.

    python -m benchmarks.fact_check CHECKER [--writer MODEL] [--language en]

The lines are in story_lines.toml. Each goes through the fact check in a call of its own, and one
that is not established gets the writer's second try. No model sees a label. A true line that is
refuted counts as lost, although a story would have it written again. About 130 calls.
"""

import argparse
import sys
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from benchmarks.bench import empty_home
from games.core.languages import Language
from summaries.story import Line, Story

if TYPE_CHECKING:
    from summaries.models import Verdict

LINES = Path(__file__).with_name("story_lines.toml")
MOST_LOST = 1 / 20


@dataclass(frozen=True)
class Item:
    line: Line
    true: bool
    kind: str


@dataclass(frozen=True)
class Result:
    item: Item
    first: "Verdict"
    last: "Verdict"


def items_in(language: Language) -> list[Item]:
    """In the order of their hashes, which says nothing of their labels."""
    items = [
        Item(Line(text=text, events=events, author="model"), label == "true", kind)
        for label, rows in tomllib.loads(LINES.read_text("utf-8"))[language].items()
        for kind, text, events, _ in rows
    ]
    return sorted(items, key=lambda item: item.line.key)


def measure(language: Language, checker_name: str, writer_name: str) -> list[Result]:
    from arena.demo.samples import read_sample
    from games.actions.calling import ask
    from games.actions.contestants import contestant_for
    from games.actions.storing import store_log
    from games.models import Game
    from games.work import Work
    from summaries.actions.checking import check_with
    from summaries.actions.writing import brief_of, doubts_about
    from summaries.factcheck.checker import Checker, Remedies
    from summaries.factual import story_from_facts
    from summaries.queries import standing_verdicts
    from summaries.writer.drafting import rewrite_question

    game, _ = store_log(read_sample(language).log, Game.Origin.IMPORTED)
    checker, writer = Checker(contestant_for(checker_name), Remedies()), contestant_for(writer_name)

    def verdicts_on(story: Story) -> dict[str, "Verdict"]:
        check_with(checker, game, story, Work())
        standing = standing_verdicts(game, story)
        for verdict in standing.values():
            if not verdict.authority:  # A checker that fails must not pass for a strict one.
                sys.exit(f"No verdict on “{verdict.claim}” {verdict.reason}")
        return {line.text: standing[line.key] for line in story.summary}

    items = items_in(language)
    draft = story_from_facts(game.log).model_copy(update={"summary": tuple(i.line for i in items)})
    first = last = verdicts_on(draft)
    if doubts := {key: d for key, d in doubts_about(game, draft).items() if not d.refuted}:
        mended = ask(rewrite_question(game, writer, brief_of(game), draft, doubts), Work())
        last = verdicts_on(mended or sys.exit(f"{writer} twice gave no usable reply"))
    return [Result(item, first[item.line.text], last[item.line.text]) for item in items]


def errors(results: list[Result]) -> str:
    at_first = sum(result.first.supports != result.item.true for result in results)
    at_last = sum(result.last.supports != result.item.true for result in results)
    return f"{at_last} of {len(results)} ({at_first} before the second try)"


def report(results: list[Result]) -> bool:
    """Whether few true lines are lost, and the second try lets no false one through."""
    for true, heading in ((True, "True lines lost"), (False, "False lines let through")):
        side = [result for result in results if result.item.true == true]
        print(f"{heading}: {errors(side)}")
        for kind in sorted({result.item.kind for result in side}):
            print(f"  {kind}: {errors([result for result in side if result.item.kind == kind])}")
        for verdict in (result.last for result in side if result.last.supports != true):
            print(f"  “{verdict.claim}” {verdict.events} {verdict.outcome}: {verdict.reason}")
    lost = [not result.last.supports for result in results if result.item.true]
    slipped = any(r.last.supports and not r.first.supports for r in results if not r.item.true)
    return sum(lost) <= MOST_LOST * len(lost) and not slipped


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checker", help="a LiteLLM model name")
    parser.add_argument("--writer", help="default: the checker")
    parser.add_argument("--language", choices=["en", "zh"], help="default: both")
    options = parser.parse_args()
    languages: list[Language] = [options.language] if options.language else ["en", "zh"]
    with empty_home():
        from games.models import ModelCall

        writer = options.writer or options.checker
        met = report([r for each in languages for r in measure(each, options.checker, writer)])
        print(f"{ModelCall.objects.count()} calls. The lines are model-labelled.")
    sys.exit(not met)


if __name__ == "__main__":
    main()
