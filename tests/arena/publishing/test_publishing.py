import pytest

from arena.publishing.actions import draft_match, publish_match, withdraw_match
from arena.publishing.queries import published_matches
from arena.publishing.search import Cursor, Filters, facet_choices, find_matches, related_matches
from games.core.errors import WolfcastError
from summaries.factual import story_from_facts
from summaries.story import Line
from tests.support.bots import bot_game
from tests.support.matches import add_tone, drafted, published

pytestmark = pytest.mark.django_db


def retitled(log, title, author="model"):
    line = Line(text=title, author=author)
    return story_from_facts(log).model_copy(update={"title": line})


def titled(title, seed, language="en", **options):
    log = bot_game("quick-6", seed, language, **options)
    return published(log, retitled(log, title))


def found(**filters):
    return find_matches(Filters(**filters)).matches


def test_an_unverified_line_is_not_published():
    log = bot_game("quick-6")
    match = drafted(log, retitled(log, "The moon did it"))

    with pytest.raises(WolfcastError, match="1 line: “The moon did it”"):
        publish_match(match)
    assert not published_matches()


def test_drafting_repeats_nothing_and_leaves_an_editors_text_alone():
    log = bot_game("quick-6")
    match = drafted(log)
    assert draft_match(match.game, story_from_facts(log)).latest == match.latest

    edited = draft_match(match.game, retitled(log, "Mine", "editor")).latest
    assert edited.title == "Mine"
    assert draft_match(match.game, story_from_facts(log)).latest == edited


def test_publishing_again_keeps_the_date_and_the_audio_and_renews_the_index():
    log = bot_game("quick-6")
    first = published(log, retitled(log, "Aardvark"))
    recording = add_tone(first)
    withdraw_match(first)
    assert found(q="aardvark") == []
    assert facet_choices("en")["board"] == []

    second = published(log, retitled(log, "Zebra"))
    assert (second.published_at, second.live.recording) == (first.published_at, recording)
    assert second.card["duration"] == recording.duration
    assert (found(q="aardvark"), found(q="zebra")) == ([], [second])


def test_search_finds_words_beginnings_and_chinese():
    english = titled("DeepSeek outfoxes GPT-4", 1)
    chinese = titled("月下悍跳，Claude封神", 2, "zh")

    for query in ["deep", "OUTFOXES deepseek", "gpt4", "ｇｐｔ ４"]:
        assert found(q=query) == [english], query
    for query in ["月下悍跳", "claude 封神", "月"]:
        assert found(q=query) == [chinese], query
    assert found(q="deepseek claude") == found(q="跳悍月") == []


def test_filters_combine():
    small = titled("Small", 1, models=("bot", "bot/random"))
    large = published(bot_game("standard-9", 1, "zh"))
    winner = large.game.log.outcome.winner

    assert found(model="bot") == [large, small]
    assert found(model="bot/random") == found(board="quick-6") == found(language="en") == [small]
    assert found(board="standard-9", result=winner, tag=f"{winner}-win") == [large]
    assert found(board="standard-9", result="draw") == []
    assert [value for value, _ in facet_choices("zh")["board"]] == ["quick-6", "standard-9"]
    assert related_matches(small, 4) == [large]


@pytest.mark.parametrize("filters", [Filters(), Filters(board="quick-6")])
def test_pages_miss_and_repeat_nothing_when_matches_share_a_moment(filters):
    matches = [drafted(bot_game("quick-6", seed)) for seed in range(5)]
    for match in matches:
        match.published_at = matches[0].published_at
        publish_match(match)

    seen, page = [], find_matches(filters, size=2)
    while page.next:
        seen += page.matches
        page = find_matches(filters, Cursor.parse(str(page.next)), size=2)
    assert sorted(m.pk for m in seen + page.matches) == sorted(m.pk for m in matches)
