"""How many mistakes a reader finds, and how many it makes up. See docs/mistakes.md.

    python -m benchmarks.mistakes MODEL [--known nine-models-1.json]

It reads the two sample matches as they are, and then with mistakes planted: 18 calls, and 18 for
each round. Every finding is printed. Those marked "?" were not planted, and are for you to judge.
"""

import argparse
import gzip
import json
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from benchmarks.bench import empty_home
from games.core.languages import LANGUAGES
from games.werewolf.mistakes import Assertion, Mistake, find_mistakes
from games.werewolf.rules.log import GameLog, parse_log
from tests.support.bots import bot_game
from tests.support.planting import Plant, plant_moves, plant_words

TARGET = 0.9
# The model-labelled cases of nine-models-1.json. The first may stand as not established.
KNOWN = {
    8: "invented",
    10: "two_stories",
    13: "misremembered",
    28: "misremembered",
    42: "misremembered",
}


class Measurement:
    def __init__(self, model: str) -> None:
        self.model = model
        self.planted: Counter[str] = Counter()
        self.found: Counter[str] = Counter()
        self.unplanted: Counter[str] = Counter()

    def read(self, title: str, log: GameLog) -> list[Assertion]:
        from games.actions.contestants import contestant_for
        from games.work import Work
        from summaries.actions.reading import read_log

        assertions = read_log(contestant_for(self.model), log, Work())
        if assertions is None:
            sys.exit(f"{title}: the reader gave no usable reply about a seat")
        print(f"\n== {title}: {len(assertions)} assertions", flush=True)
        return assertions

    def known_cases(self, log: GameLog) -> None:
        findings = find_mistakes(log, self.read("The known cases", log))
        hits = [
            found
            for found in findings
            if KNOWN.get(found.seq) == found.kind
            and (
                found.standing == "mistake" or (found.seq, found.standing) == (8, "not_established")
            )
        ]
        self.planted["known cases"] = len(KNOWN)
        self.found["known cases"] = len({found.seq for found in hits})
        self.show(log, findings, hits)
        for seq in sorted(KNOWN.keys() - {found.seq for found in hits}):
            print(f"MISSED {KNOWN[seq]} in event {seq}")

    def planting(self, title: str, clean: GameLog, seed: int, seen: Sequence[Mistake]) -> None:
        """`seen` were found in the clean log, and are not shown or counted again."""
        log, plants = plant_words(clean, seed)
        findings = find_mistakes(log, self.read(title, log))
        old = {_identity(found) for found in seen}
        hits = [found for plant in plants for found in self.count(plant, findings)]
        self.show(log, [f for f in findings if f in hits or _identity(f) not in old], hits)

    def count(self, plant: Plant, findings: Sequence[Mistake]) -> list[Mistake]:
        if plant.kind == "decoy":
            self.planted["decoy"] += 1
            return []
        hits = [found for found in findings if plant.is_found_in(found)]
        self.planted[plant.kind] += 1
        self.found[plant.kind] += bool(hits)
        if not hits:
            quotes = [entry["quote"] for entry in plant.entries]
            print(f"MISSED {plant.kind} in event {plant.seq}, seat {plant.seat}: {quotes}")
        return hits

    def show(self, log: GameLog, findings: Sequence[Mistake], hits: Sequence[Mistake]) -> None:
        for found in findings:
            accuses = found.standing == "mistake" and found not in hits
            self.unplanted[found.kind] += accuses
            mark = "+" if found in hits else "?" if accuses else " "
            details = " ".join(str(d) for d in (found.topic, found.target, found.stated) if d)
            print(
                f"{mark} event {found.seq}, seat {found.seat} ({log.roles[found.seat]}): "
                f"{found.standing}, {found.kind} [{details}] against {list(found.against)}, "
                f"{found.said_in}: {found.quote!r}"
            )
            if accuses:
                print(
                    f"      the whole thought: {getattr(log.event(found.seq), 'reasoning', '')!r}"
                )

    def planting_for_code(self) -> None:
        print("\n== Planted in games of bots, for the kinds that code finds")
        for board in ("standard-9", "idiot-12"):
            for seed in range(1, 6):
                for log, plant in plant_moves(bot_game(board, seed, "en")):
                    self.count(plant, find_mistakes(log))

    def report(self) -> bool:
        print(f"\n{'kind':<22}{'planted':>8}{'found':>8}{'not planted (?)':>17}")
        kinds = sorted((self.planted + self.unplanted).keys() - {"decoy"})
        for kind in kinds:
            print(
                f"{kind:<22}{self.planted[kind]:>8}{self.found[kind]:>8}{self.unplanted[kind]:>17}"
            )
        print(f"{self.planted['decoy']} decoys were planted too: sentences that assert nothing.")
        print(f"Target: {TARGET:.0%} of each kind found, and at most 1 accusation in 20 false.")
        return all(self.found[kind] >= TARGET * self.planted[kind] for kind in kinds)


def _identity(found: Mistake) -> tuple[Any, ...]:
    return found.seq, found.kind, found.standing, found.topic, found.target, found.stated


def keep_in_sample(file: Path, reader: str, assertions: Sequence[Assertion]) -> None:
    sample = json.loads(gzip.decompress(file.read_bytes()))
    sample |= {"reader": reader, "assertions": [said.model_dump() for said in assertions]}
    file.write_bytes(gzip.compress(json.dumps(sample, ensure_ascii=False).encode(), mtime=0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="the reader, by its LiteLLM name")
    parser.add_argument("--known", type=Path, metavar="FILE", help="nine-models-1.json; 9 calls")
    parser.add_argument("--rounds", type=int, default=3, help="of planting; default: 3")
    parser.add_argument(
        "--keep-as", metavar="READER", help="write the readings into the samples, under this name"
    )
    options = parser.parse_args()
    with empty_home():
        from arena.demo.samples import FOLDER, read_sample

        measurement = Measurement(options.model)
        if options.known:
            measurement.known_cases(parse_log(json.loads(options.known.read_text("utf-8"))))
        for language in LANGUAGES:
            log = read_sample(language).log
            assertions = measurement.read(f"The sample match ({language})", log)
            measurement.show(log, seen := find_mistakes(log, assertions), [])
            if options.keep_as:
                keep_in_sample(FOLDER / f"{language}.json.gz", options.keep_as, assertions)
            for seed in range(1, options.rounds + 1):
                measurement.planting(f"Planted ({language}, round {seed})", log, seed, seen)
        measurement.planting_for_code()
        sys.exit(not measurement.report())


if __name__ == "__main__":
    main()
