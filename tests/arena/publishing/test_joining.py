"""Random pairs of edits, against an oracle that knows only what each editor meant to do."""

from copy import deepcopy
from itertools import combinations, permutations
from random import Random

import pytest

from arena.publishing.content import Content
from arena.publishing.differences import clashes
from arena.publishing.episode_rows import edit_of, rows_of
from arena.publishing.identities import identified, ids_to_store
from arena.publishing.joining import joined
from summaries.story import Highlight, Line, Mvp, Story
from tests.support.story_writer import known_game

LOG = known_game()
LISTS = ("summary", "edit", "highlights")
ORDERED = LISTS[:2]
# A sheet is the oracle's own picture of a draft: `cells` by address, and the order of each list.
# A line's name is the first word of its text, so it can be found again without its identity.
CELLS = {
    **{(part, f"{part}{n}", "text"): "first" for part in LISTS for n in range(4)},
    **{("highlights", f"highlights{n}", "seq"): 10 + n for n in range(4)},
    ("title",): "first",
    ("mvp",): 9,
    ("hidden", 3): True,
    ("own_tags", "a"): True,
    ("voices", 1): "first",
}
CHOICES = {
    ("title",): ["one", "two"],
    ("mvp",): [None, 5, 6],
    ("cover_id",): [1, 2],
    ("evidence_released",): [True],
    **{("hidden", seq): [None, True] for seq in (3, 4)},
    **{(name, tag): [None, True] for name in ("own_tags", "dropped_tags") for tag in "ab"},
    **{("voices", seat): [None, "one", "two"] for seat in (1, 2)},
}


class Sheet:
    def __init__(self):
        self.cells = dict(CELLS)
        self.order = {part: [f"{part}{n}" for n in range(4)] for part in LISTS}
        self.ids = {}

    def edited(self, random, who, parts=LISTS):
        sheet = deepcopy(self)
        for turn in range(random.randint(1, 10)):
            sheet.change(random, random.choice(parts), f"{who}{turn}")
        return sheet

    def change(self, random, part, new_name):
        order = self.order[part]
        name = random.choice(order)
        match random.choice(["reword", "move", "add", "drop", "choose", "choose"]):
            case "reword":
                self.cells[part, name, "text"] = random.choice(["one", "two", "first"])
            case "move" if part == "highlights":
                self.cells[part, name, "seq"] = random.randint(9, 14)
            case "move":
                order.remove(name)
                order.insert(random.randint(0, len(order)), name)
            case "add":
                order.insert(random.randint(0, len(order)), new_name)
                self.cells[part, new_name, "text"] = "new"
                if part == "highlights":
                    self.cells[part, new_name, "seq"] = random.randint(9, 14)
            case "drop" if len(order) > 1:
                order.remove(name)
                self.cells = {at: v for at, v in self.cells.items() if at[:2] != (part, name)}
            case "choose":
                address = random.choice(list(CHOICES))
                self.cells[address] = random.choice(CHOICES[address])
                self.cells = {at: value for at, value in self.cells.items() if value}

    def saved(self):
        """As the form stores it. The sheet then has the identities that the next form shows."""
        cells = self.cells

        def item(part, name):
            line = Line(text=f"{name} {cells[part, name, 'text']}")
            if part == "highlights":
                seq = cells[part, name, "seq"]
                line = Line(text=line.text, events=(seq,))
                return Highlight(kind="other", seq=seq, last_seq=seq, caption=line)
            return line if part == "summary" else ("setup", line)

        def chosen(name):
            return {at[1]: value for at, value in cells.items() if at[0] == name}

        self.order["highlights"].sort(key=lambda name: cells["highlights", name, "seq"])
        items = {part: [item(part, name) for name in self.order[part]] for part in LISTS}
        ids = {part: [self.ids.get(name, "") for name in self.order[part]] for part in LISTS}
        story = Story(
            language="en",
            title=Line(text=cells["title",]),
            summary=items["summary"],
            highlights=items["highlights"],
            mvp=cells.get(("mvp",)) and Mvp(seat=cells["mvp",], reason=Line(text="Best.")),
            edit=edit_of(LOG, items["edit"]),
        )
        content = Content(
            story=story,
            line_ids=ids_to_store(**{p: zip(ids[p], items[p], strict=True) for p in LISTS}),
            voices=chosen("voices"),
            cover_id=cells.get(("cover_id",)),
            evidence_released=("evidence_released",) in cells,
            **{name: list(chosen(name)) for name in ("hidden", "own_tags", "dropped_tags")},
        )
        for part in LISTS:
            self.ids |= zip(self.order[part], identified(content, part, items[part]), strict=True)
        return content


def read(content):
    story, sheet = content.story, Sheet()
    lines = {
        "summary": story.summary,
        "edit": [line for _kind, line in rows_of(story.edit)],
        "highlights": [highlight.caption for highlight in story.highlights],
    }
    words = {part: [line.text.split() for line in lines[part]] for part in LISTS}
    sheet.order = {part: [name for name, _text in words[part]] for part in LISTS}
    cells = {
        **{(part, name, "text"): text for part in LISTS for name, text in words[part]},
        **{("highlights", h.caption.text.split()[0], "seq"): h.seq for h in story.highlights},
        **{("voices", seat): voice for seat, voice in content.voices.items()},
        **{(n, x): True for n in ("hidden", "own_tags", "dropped_tags") for x in vars(content)[n]},
        ("title",): story.title.text,
        ("mvp",): story.mvp and story.mvp.seat,
        ("cover_id",): content.cover_id,
        ("evidence_released",): content.evidence_released,
    }
    sheet.cells = {at: value for at, value in cells.items() if value}
    return sheet


def changes(base, sheet):
    addresses = base.cells.keys() | sheet.cells.keys()
    return {
        at: sheet.cells.get(at) for at in addresses if sheet.cells.get(at) != base.cells.get(at)
    }


def expected_cells(base, winner, loser):
    """The loser's changes, and then the winner's. A line is dropped or kept as a whole."""
    won = changes(base, winner)
    cells = base.cells | changes(base, loser) | won
    for part, name in {at[:2] for at in won if at[0] in LISTS}:
        if name not in loser.order[part]:
            cells |= {at: v for at, v in winner.cells.items() if at[:2] == (part, name)}
    return {at: value for at, value in cells.items() if value}


def expected_order(base, winner, loser):
    """Of the lines that both kept: found by trying every order. None if there is no such."""
    shared = [name for name in winner if name in loser]
    old = set(combinations([name for name in base if name in shared], 2))
    turned = {
        pair for side in (winner, loser) for pair in combinations(side, 2) if pair[::-1] in old
    }
    wanted = turned | {pair for pair in old if pair[::-1] not in turned}
    return next((list(o) for o in permutations(shared) if set(combinations(o, 2)) == wanted), None)


def check(random):
    base = Sheet()
    before = base.saved()  # Without stored identities, like a revision of release 0.1.
    if random.random() < 0.5:
        base = base.edited(random, "old")
        before = base.saved()
    parts = random.sample(LISTS, random.choice([1, 1, 3]))
    mine, theirs = base.edited(random, "my", parts), base.edited(random, "their", parts)
    if random.random() < 0.5:
        theirs.saved()
        theirs = theirs.edited(random, "later")
    outcomes = joined(LOG, before, mine.saved(), theirs.saved())

    clashing = expected_cells(base, mine, theirs) != expected_cells(base, theirs, mine)
    for outcome, (winner, loser) in zip(outcomes, [(mine, theirs), (theirs, mine)], strict=True):
        got = read(outcome)
        assert got.cells == expected_cells(base, winner, loser)
        assert all(len(order) == len(set(order)) for order in got.order.values())
        for part in ORDERED:
            orders = [sheet.order[part] for sheet in (base, winner, loser)]
            wanted = expected_order(*orders)
            clashing |= wanted is None
            shared = [name for name in orders[1] if name in orders[2]]
            assert [name for name in got.order[part] if name in shared] == (wanted or shared)
            for one, other in permutations(orders[1:]):
                # Lines stay as one editor arranged them, if the other moved none.
                if [n for n in other if n in orders[0]] == [n for n in orders[0] if n in other]:
                    assert [n for n in got.order[part] if n in one] == [
                        n for n in one if n in got.order[part]
                    ]

    shown = clashes(LOG, *outcomes, "en")
    assert bool(shown) == clashing
    for side, winner, loser in (("mine", mine, theirs), ("theirs", theirs, mine)):
        rows = " ".join(row for clash in shown for row in getattr(clash, side))
        for at, text in changes(base, winner).items():
            if at[-1] == "text" and text and expected_cells(base, loser, winner).get(at) != text:
                assert f"{at[1]} {text}" in rows
    return clashing


@pytest.mark.parametrize("seed", range(3))
def test_any_two_edits_are_both_held_or_shown_as_a_clash(seed):
    random = Random(seed)
    clashed = [check(random) for _pair in range(100)]
    assert 10 < sum(clashed) < 90


def summary_of(*texts, ids=()):
    lines = [Line(text=text) for text in texts]
    story = Story(language="en", title=Line(text="T"), summary=lines, highlights=(), mvp=None)
    return Content(story=story, line_ids=ids_to_store(summary=zip(ids, lines, strict=False)))


def test_words_that_both_arrive_at_stand_once():
    base = summary_of("a", "b")
    ids = list(identified(base, "summary", base.story.summary))
    for theirs in (summary_of("a", "b", "z"), summary_of("a", "z", ids=ids)):
        for mine in (summary_of("a", "b", "z"), summary_of("z", "b", ids=ids)):
            both, _theirs = joined(LOG, base, mine, theirs)
            assert [line.text for line in both.story.summary].count("z") == 1


def test_a_first_wording_that_comes_back_is_another_line():
    (first,) = identified(summary_of("a"), "summary", [Line(text="a")])
    content = summary_of("a", "reworded", ids=["", first])
    lines = identified(content, "summary", content.story.summary)
    assert (lines[first].text, len(lines)) == ("reworded", 2)


def test_a_line_added_at_the_end_stays_there_when_the_last_one_is_moved():
    both, _theirs = joined(LOG, summary_of(*"abcd"), summary_of(*"abcdz"), summary_of(*"dabc"))
    assert both == summary_of(*"dabcz")
