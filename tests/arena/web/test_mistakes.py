import re
from dataclasses import replace

import pytest
from django.utils import translation

from arena.demo.samples import sample_game
from arena.presentation.mistakes import KIND_MEANINGS, KIND_NAMES, wording_of
from arena.publishing.actions import draft_match, publish_match, withdraw_match
from arena.publishing.checklist import checklist
from arena.publishing.models import Revision
from games.actions.rating import refit_standings
from games.actions.scoring import score_game
from games.actions.storing import store_log
from games.importers import read_paths
from games.models import Game
from games.models.standings import Standing
from games.werewolf.mistakes import KINDS, Assertion, Mistake
from games.werewolf.mistakes.assertions import TOPICS
from games.work import Work
from summaries.actions import write_story
from summaries.actions.reading import store_reading
from summaries.factual import story_from_facts
from summaries.queries import publishable_story, unpublishable_lines
from tests.support import foreign_games as foreign
from tests.support.bots import bot_game
from tests.support.costly_games import games_with_mistakes, misremembered_check, store_found
from tests.support.matches import published
from tests.support.samples import sample

pytestmark = pytest.mark.django_db

QUOTE = "<script>alert(1)</script> I found a wolf"
SHOWN = "&lt;script&gt;alert(1)&lt;/script&gt; I found a wolf"


@pytest.fixture
def match():
    return published(bot_game("standard-9", 1))


@pytest.fixture
def mistake(match):
    found = misremembered_check(match.game.log, QUOTE)
    store_found(match.game, [found])
    return found


def section(client, url, **headers):
    page = client.get(url, headers=headers).text
    return "".join(re.findall('<section id="mistakes".*?</section>', page, re.S))


def notes(client, match):
    return client.get(f"{match.get_absolute_url()}replay.json").json()["mistakes"]


def model_url(match):
    score_game(match.game, Work())
    refit_standings(Work())
    return f"/models/{Standing.objects.first().key}/"


def test_a_mistake_stands_beside_what_its_seat_had_seen(client, match, mistake):
    html = section(client, match.get_absolute_url())
    assert "were read by careful-reader" in html and "imported log" not in html
    assert SHOWN in html and "<script>" not in html
    assert f"Seat {mistake.seat} checks Seat {mistake.target}. Result:" in html
    assert f'href="#event-{mistake.seq}"' in html
    assert [(note["seq"], note["label"]) for note in notes(client, match)] == [
        (mistake.seq, "Misremembered")
    ]
    assert "记错" in section(client, match.get_absolute_url(), accept_language="zh-CN")


def test_bluffs_and_what_is_not_established_are_listed_apart(client, match, mistake):
    others = [replace(mistake, standing=s, quote=f"a {s}") for s in ("not_established", "bluff")]
    store_found(match.game, [*others, mistake])
    html = section(client, match.get_absolute_url())
    order = [SHOWN, "<h3>Bluffs", "a bluff", "not established (1)", "a not_established"]
    assert sorted(order, key=html.index) == order
    assert [note["standing"] for note in notes(client, match)] == ["mistake", "bluff"]
    worst = section(client, model_url(match))
    assert SHOWN in worst and "a bluff" not in worst and "a not_established" not in worst


def test_the_gravest_are_never_folded_away(client, match, mistake):
    slips = [Mistake("slip", 9, seat, target=seat, stated="wolves") for seat in range(1, 9)]
    store_found(match.game, [*slips, mistake])
    html = section(client, match.get_absolute_url())
    assert html.index(SHOWN) < html.index("More mistakes (3)")


def test_a_repeated_mistake_crowds_out_no_other(client, match, mistake):
    repeats = [replace(mistake, seq=mistake.seq + n, quote="again") for n in range(1, 7)]
    store_found(match.game, [mistake, *repeats, Mistake("two_stories", 1, 9, "both at once")])
    shown, folded = section(client, match.get_absolute_url()).split("More mistakes (6)")
    assert SHOWN in shown and "both at once" in shown and "again<" not in shown
    assert folded.count("again<") == 6


def test_the_page_says_what_was_not_looked_for(client, match):
    assert "No model read this game" in section(client, match.get_absolute_url())
    imported = published(foreign.log_of(foreign.as_bytes(foreign.arena())))
    assert "what its harness reminded" in section(client, imported.get_absolute_url())


def test_a_sample_does_not_pass_for_an_import(client):
    game = sample_game("en")
    publish_match(match := draft_match(game, publishable_story(game)))
    html = section(client, match.get_absolute_url())
    assert "<h3>Bluffs" in html and "imported log" not in html


def test_the_method_page_explains_each_kind_and_which_need_a_reader(client):
    html = section(client, "/method/")
    assert all(meaning in html for meaning in KIND_MEANINGS.values())
    assert "<dt>Misremembered *</dt>" in html and "<dt>Wasted move</dt>" in html


def test_a_hidden_line_stays_hidden(client, match, mistake):
    speech = match.game.log.event(mistake.seq)
    later = Mistake("changed_role", mistake.seat, speech.seq + 1, against=(speech.seq,))
    store_found(match.game, [mistake, later])
    Revision.objects.update(hidden=[mistake.seq])
    for url in (match.get_absolute_url(), model_url(match)):
        html = section(client, url)
        assert "Changed its role" in html
        assert SHOWN not in html and speech.text[:20] not in html
    assert [note["label"] for note in notes(client, match)] == ["Changed its role"]


def test_a_model_is_quoted_only_from_published_matches(client, match, mistake):
    url = model_url(match)
    assert f"{match.get_absolute_url()}#event-{mistake.seq}" in section(client, url)
    withdraw_match(match)
    html = section(client, url)
    assert "Misremembered" in html and SHOWN not in html and match.pk not in html


@pytest.mark.parametrize("language", ["en", "zh-hans"])
def test_every_kind_has_words_however_little_is_known_of_it(language):
    assert KIND_NAMES.keys() == KIND_MEANINGS.keys() == set(KINDS)
    with translation.override(language):
        for kind in KINDS:
            assert not re.search("None|%", wording_of(Mistake(kind, 1, 1)).sentence)


def test_a_mistake_that_turns_the_game_is_a_highlight_and_a_tag(client):
    log, mistakes = next(
        (log, mistakes)
        for log, mistakes in games_with_mistakes("en")
        if "costly_mistake" in {h.kind for h in story_from_facts(log, mistakes).highlights}
    )
    unproved = [replace(mistake, standing="not_established") for mistake in mistakes]
    assert story_from_facts(log, unproved) == story_from_facts(log)

    game, _ = store_log(log, Game.Origin.PLAYED)
    store_found(game, mistakes)
    assert unpublishable_lines(game, story_from_facts(log)) == []
    write_story(game, Work())
    publish_match(match := draft_match(game, publishable_story(game)))
    page = client.get(match.get_absolute_url()).text
    assert "<b>Costly mistake</b>" in page and "found with careful-reader as reader" in page
    assert match.pk in client.get("/matches/?tag=costly-mistake").text

    def warnings():
        return [item.text for item in checklist(match.latest) if "give it away" in item.text]

    assert warnings() == []
    costly = next(h for h in match.latest.story.highlights if h.kind == "costly_mistake")
    match.latest.hidden = [costly.seq]
    assert [costly.caption.text in warning for warning in warnings()] == [True]


@pytest.mark.parametrize(
    ("known", "sentence"),
    [
        ("village", "Gave its check of Seat 2 as “wolves”, but was told “village”."),
        ("werewolf", "Cited a check of Seat 2 that it had not made."),
        ("", "Cited a check of Seat 2 that it had not made."),
    ],
)
def test_a_false_check_is_worded_by_what_the_seat_knew(known, sentence):
    about = {"target": 2, "topic": "checked", "stated": "wolves", "known": known}
    assert wording_of(Mistake("misremembered", 1, 9, **about)).sentence == sentence


@pytest.mark.parametrize("topic", ["role", "checked", "saved", "poisoned", "attacked", "dead"])
def test_a_thought_is_not_worded_as_something_said(topic):
    about = {"target": 2, "topic": topic, "stated": "seer", "known": "witch"}
    found = Mistake("misremembered", 1, 9, said_in="thought", **about)
    assert wording_of(found).sentence.startswith(("Believed", "Took"))
    assert wording_of(replace(found, said_in="speech")).sentence.startswith(
        ("Gave", "Cited", "Spoke")
    )


def test_a_long_quote_keeps_both_its_stories():
    speech = f"I am the hunter. {'Well. ' * 200}I am a plain villager."
    quote = wording_of(Mistake("two_stories", 1, 9, speech)).quote
    assert len(quote) < 210 and "the hunter" in quote and "plain villager" in quote


@pytest.mark.parametrize("topic", sorted(set(TOPICS) - {"pretends"}))
def test_every_false_statement_has_a_sentence_of_its_own(topic):
    stated = "sheriff" if topic == "rule" else "seer"
    found = Mistake("invented", 1, 9, target=2, topic=topic, stated=stated, known="witch")
    assert wording_of(found).sentence != KIND_MEANINGS["invented"]


def test_the_seer_who_misremembers_its_check_leads_the_story_of_a_real_game(client):
    (reading,) = read_paths([sample("games/native/nine-models-1.json")])
    game, _ = store_log(reading.log, Game.Origin.IMPORTED)
    check = {"topic": "checked", "target": 2, "camp": "wolves", "quote": "我昨晚查验了2号玩家"}
    store_reading(game, "careful", [Assertion(seq=13, said_in="thought", **check)], Work())
    write_story(game, Work())
    story = publishable_story(game)
    assert "记错" in story.title.text
    assert [h.seq for h in story.highlights if h.kind == "costly_mistake"] == [13]

    publish_match(match := draft_match(game, story))
    page = client.get(match.get_absolute_url())
    assert "Seat 6 checks Seat 3. Result: village." in page.text
    assert [s["passage"].seq for s in page.context["summary"] if "记错" in s["line"].text] == [13]
