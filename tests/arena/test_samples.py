"""The demo's sample matches, as they are shipped."""

import json

import pytest
from django.core.management import call_command

from arena.demo.samples import DEBATE, FOLDER, read_sample, sample_game
from arena.publishing.actions import draft_match, publish_match
from games.actions.scoring import score_game
from games.core.languages import LANGUAGES
from games.queries.rated import selections
from games.werewolf.rules.referee import referee
from games.work import Work
from summaries.models.judging import DebateScore
from summaries.queries import publishable_story, unpublishable_lines


def test_they_are_small():
    assert 0 < sum(file.stat().st_size for file in FOLDER.glob("*.json.gz")) < 400_000


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_is_a_legal_game_of_one_unnamed_model(language):
    log = read_sample(language).log
    referee(log)
    assert log.language == language
    assert {player.model for player in log.players} == {"sample/unnamed"}


def test_the_debate_keeps_to_its_protocol_and_is_in_no_report(db, capsys):
    game = sample_game(DEBATE)
    call_command("verify", game.pk)
    capsys.readouterr()
    call_command("debate_report", "--json")
    assert json.loads(capsys.readouterr().out)["protocols"] == []
    assert {player.model for player in game.debate.players} == {"sample/unnamed"}


@pytest.mark.parametrize("name", [*LANGUAGES, DEBATE])
def test_the_stored_verdicts_let_the_models_own_story_out(name, db):
    game = sample_game(name)
    story = publishable_story(game)
    assert story.title.author == "model"
    assert unpublishable_lines(game, story) == []


def test_a_sample_is_stored_once_and_counts_in_no_ranking(db):
    game = sample_game("zh")
    marks = DebateScore.objects.count()
    assert sample_game("zh") == game
    assert DebateScore.objects.count() == marks > 0
    score_game(game, Work())
    assert not any(selection.games for selection in selections().values())


def test_its_page_says_what_it_is(client, db):
    game = sample_game("en")
    match = draft_match(game, publishable_story(game))
    publish_match(match)
    page = client.get(match.get_absolute_url()).text
    assert "One language model, which is not named, played every seat" in page
    assert "Self-check" in page
    assert "sample/unnamed" not in client.get("/").text


@pytest.mark.parametrize(
    ("name", "visitor", "foreign"), [(DEBATE, "zh-CN", "an unnamed"), ("zh", "en", "未具名")]
)
def test_its_credit_is_in_the_visitors_language(client, db, name, visitor, foreign):
    game = sample_game(name)
    match = draft_match(game, publishable_story(game), release_evidence=game.is_debate)
    publish_match(match)
    assert foreign not in client.get(match.get_absolute_url(), HTTP_ACCEPT_LANGUAGE=visitor).text


def test_the_home_page_sets_no_space_between_chinese_sentences(client, db):
    game = sample_game("zh")
    story = publishable_story(game)
    publish_match(draft_match(game, story))
    first, second, *_ = story.summary
    assert first.text + second.text in client.get("/", HTTP_ACCEPT_LANGUAGE="zh-CN").text
