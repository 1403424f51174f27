import pytest

from games.actions.storing import store_log
from games.models import Game
from games.werewolf.moments import MOMENT_KINDS, claims_by_patterns
from games.werewolf.rules.events import Speech
from games.work import Work
from summaries.actions import write_story
from summaries.factual import story_from_facts
from summaries.models import FoundClaim, Summary, Verdict
from summaries.names import story_names
from summaries.queries import found_claims, publishable_story
from summaries.tags import moment_label, tags_of
from tests.support.bots import bot_game
from tests.support.tables import chance_game


def renamed(log, name, **changes):
    players = [p.model_copy(update={"name": name(p.seat), **changes}) for p in log.players]
    return log.model_copy(update={"players": tuple(players)})


def with_a_claim_in_the_text(log):
    speech = log.events_of(Speech)[0].model_copy(update={"text": "Hello. I am the seer."})
    events = [speech if event.seq == speech.seq else event for event in log.events]
    return log.model_copy(update={"events": tuple(events)})


@pytest.mark.django_db
def test_writing_stores_the_story_its_verdicts_and_the_claims_once():
    log = with_a_claim_in_the_text(chance_game())
    game, _ = store_log(log, Game.Origin.IMPORTED)
    unwritten = publishable_story(game)
    for _ in range(2):
        write_story(game, Work())

    story = publishable_story(game)
    assert story == unwritten == Summary.objects.get(author="facts").story
    verdicts = Verdict.objects.values_list("claim", "events", "outcome", "given_by")
    expected = {
        line.key: (line.text, [*line.events], "supported", "rules") for line in story.lines()
    }
    assert sorted(verdicts) == sorted(expected.values())
    assert FoundClaim.objects.get().quote == "I am the seer"
    assert found_claims(game) == claims_by_patterns(log)


@pytest.mark.django_db
def test_writing_again_keeps_the_claims_that_a_model_found():
    game, _ = store_log(chance_game(), Game.Origin.IMPORTED)
    seq = game.log.events_of(Speech)[0].seq
    FoundClaim.objects.create(game=game, seq=seq, role="seer", quote="the floor", model="writer")
    write_story(game, Work())
    assert [claim.quote for claim in found_claims(game)] == ["the floor"]


def test_the_same_log_gives_the_same_story():
    assert story_from_facts(bot_game(seed=3)) == story_from_facts(bot_game(seed=3))


@pytest.mark.parametrize(("code", "language"), [("zh-Hant", "zh"), ("ja", "en")])
def test_the_story_is_in_the_language_of_the_game_or_in_english(code, language):
    story = story_from_facts(chance_game(language=code))
    assert story.language == language
    assert ("狼" in story.summary[0].text) == (language == "zh")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_names_go_in_as_they_are(language):
    log = renamed(chance_game(language=language), lambda seat: f"o{seat} {{target}}<b>\\1%s")
    story = story_from_facts(log)
    for line in story.lines():
        assert line.text.count("{target}<b>\\1%s") == line.text.count("<b>") == line.text.count("{")
        assert not any(f"O{seat} " in line.text for seat in log.roles)
    assert "<b>" in story.title.text


def test_equal_and_long_names_are_told_apart():
    log = renamed(chance_game(), lambda seat: "GPT" if seat < 3 else f"{'x' * 150}{seat}")
    assert story_names(log, "zh")[2] == "2号 GPT"
    names = story_names(log, "en")
    assert names[1] == "GPT #1"
    assert len(set(names.values())) == 9
    assert max(map(len, names.values())) < 50


def test_a_bot_under_a_model_s_name_is_shown_as_a_bot():
    log = renamed(chance_game(), lambda seat: f"GPT-{seat}", model="bot/random")
    story = story_from_facts(log)
    assert all(line.text.count("GPT-") == line.text.count("(bot)") for line in story.lines())
    assert "(bot)" in story.title.text
    assert next(t for t in tags_of(log, story, "en") if t.kind == "mvp").label.endswith("(bot)")


def test_tags_have_one_slug_in_both_languages():
    log = bot_game(seed=2)
    story = story_from_facts(log)
    english, chinese = tags_of(log, story, "en"), tags_of(log, story, "zh")
    assert [tag.slug for tag in english] == [tag.slug for tag in chinese]
    assert [tag.kind for tag in english[:3]] == ["winner", "win_type", "mvp"]
    assert english[0].slug == f"{log.outcome.winner}-win"
    assert log.player(story.mvp.seat).name in chinese[2].label
    shown = {highlight.kind.replace("_", "-") for highlight in story.highlights}
    assert {tag.slug for tag in english[3:]} <= shown


def test_a_draw_is_tagged_with_no_winner():
    log = chance_game("idiot-12", max_rounds=1)
    tags = tags_of(log, story_from_facts(log), "zh")
    assert [tag.label for tag in tags if tag.kind != "moment"] == ["平局"]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_kind_of_moment_has_a_label_of_its_own(language):
    labels = {moment_label(kind, language) for kind in (*MOMENT_KINDS, "an editor's")}
    assert len(labels) == len(MOMENT_KINDS) + 1
