"""A match in the other language, from the command and the desk to the site, feeds and API."""

import io
import json

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from arena.partners.models import Change
from arena.pipeline import registry
from arena.publishing.actions import publish_match, withdraw_match
from arena.publishing.editing import save_draft, sign_line_off
from arena.publishing.models import Match
from arena.publishing.queries import episode_cut, everyone_agreed, video_edition
from arena.publishing.workflow import release_if_due
from games.actions.editions import add_translations
from games.actions.storing import store_log
from games.core.errors import WolfcastError
from games.models import Game, Player
from games.queries.scores import games_to_score
from summaries.story import Excerpt, Line, Passage
from tests.support.debates import debate_log
from tests.support.desk import Screen, client_of, said, staff, work
from tests.support.matches import add_episode_tone, add_tone, published
from tests.support.partners import new_key
from tests.support.story_writer import known_game, seq_of
from tests.support.translator import Translator, passages_in

pytestmark = pytest.mark.django_db

TALK, BLUFF, THOUGHT = "我先听听大家的发言。", "我是预言家，4号是狼人。", "我得骗过Gemini。"
PHRASES = {
    TALK: "I will hear the others first.",
    "我是预言家": "I am the seer",
    "，4号是狼人。": ", and seat 4 is a werewolf.",
    "4号是狼人": "seat 4 is a werewolf",
    THOUGHT: "I have to fool Gemini.",
}
ENGLISH, CHINESE = (
    Client(headers={"Accept-Language": "en"}),
    Client(headers={"Accept-Language": "zh"}),
)


@pytest.fixture(autouse=True)
def _without_media(monkeypatch):
    """Voices and covers take seconds."""
    for stage in ("voice", "covers"):
        monkeypatch.setitem(registry.RUNS, stage, lambda job, work: None)


@pytest.fixture
def translator(provider, settings):
    settings.WOLFCAST_WRITER_MODEL = provider.model
    provider.respond = Translator(dict(PHRASES))
    return provider.respond


def chinese_log(language="zh"):
    log = known_game(language, TALK, BLUFF)
    seq = seq_of(log, type="speech", seat=1)
    events = [
        e.model_copy(update={"reasoning": THOUGHT}) if e.seq == seq else e for e in log.events
    ]
    return log.model_copy(update={"events": tuple(events)})


LIE = seq_of(chinese_log(), type="speech", seat=1)


def produce(game_id, *flags):
    out = io.StringIO()
    call_command("produce", game_id, *flags, "--json", stdout=out, stderr=io.StringIO())
    return json.loads(out.getvalue())


def both(log=None, language="en"):
    original = published(log or chinese_log())
    edition = Match.objects.get(pk=produce(original.pk, "--edition", language, "--publish")["id"])
    original.refresh_from_db()
    return original, edition


def revise(match, user, **changes):
    match.refresh_from_db()
    save_draft(match, match.latest.content.model_copy(update=changes), user, match.latest)


def everything_of(match):
    names = ("", "replay.json", "log.json", "captions.vtt", "summary.txt", "episode.vtt")
    return "".join(ENGLISH.get(match.get_absolute_url() + name).text for name in names)


def listed(client, path="/matches/"):
    text = client.get(path).text
    return {match for match in Match.objects.all() if f'"{match.get_absolute_url()}"' in text}


def test_an_edition_is_translated_marked_and_one_tap_from_the_original(translator):
    original, edition = both()
    assert len(translator.requests) == 1
    assert (original.live.story.language, edition.live.story.language) == ("zh", "en")
    kinds = [[(h.kind, h.seq) for h in m.live.story.highlights] for m in (original, edition)]
    assert kinds[0] == kinds[1]

    page = ENGLISH.get(edition.get_absolute_url()).text
    assert "I am the seer, and seat 4 is a werewolf." in page
    assert "machine translations by" in page
    assert f'<blockquote lang="zh">{BLUFF}</blockquote>' in page
    replay = ENGLISH.get(f"{edition.get_absolute_url()}replay.json").json()
    assert replay["events"][LIE - 1]["reasoning"] == "I have to fool Gemini."
    assert replay["originalThoughts"] == {str(LIE): THOUGHT}
    for client, own, other in ((ENGLISH, edition, original), (CHINESE, original, edition)):
        above_player = client.get(other.get_absolute_url()).text.partition("<article")[0]
        assert f'primary" href="{own.get_absolute_url()}"' in above_player
        assert "own-edition" not in client.get(own.get_absolute_url()).text

    assert produce(original.pk, "--edition", "en")["id"] == edition.pk
    assert len(translator.requests) == 1


def test_a_changed_seat_is_asked_for_again_and_then_left_as_it_was_said(translator):
    translator.phrases["，4号是狼人。"] = ", and seat 5 is a werewolf."
    _, edition = both()
    assert BLUFF in passages_in(translator.requests[1]).values()
    assert TALK not in passages_in(translator.requests[1]).values()
    assert "seat 4 is missing" in translator.requests[1].prompt
    assert edition.game.log.event(LIE).text == BLUFF
    assert "not translated" in ENGLISH.get(edition.get_absolute_url()).text

    translator.phrases = PHRASES
    assert produce(edition.pk, "--publish")["untranslated"] == 0
    assert "not translated" not in ENGLISH.get(edition.get_absolute_url()).text


def test_new_translations_outdate_the_audio_and_the_cuts_and_are_announced(provider, settings):
    _, edition = both()
    add_tone(edition), add_episode_tone(edition)
    filmed, notice = video_edition(edition.live, "episode"), "words are machine translations."
    assert notice not in everything_of(edition)

    settings.WOLFCAST_WRITER_MODEL, provider.respond = provider.model, Translator(PHRASES)
    produce(edition.pk)
    refused = Screen(client_of(staff("editor")), edition).press("edition:en")
    assert "would go out unread" in said(refused) and notice not in everything_of(edition)
    produce(edition.pk, "--publish")
    live = Match.objects.get(pk=edition.pk).live
    assert (live.recording, live.episode) == (None, None)
    assert video_edition(live, "episode") != filmed
    captions = ENGLISH.get(f"{edition.get_absolute_url()}captions.vtt").text
    assert notice in captions and TALK not in captions
    assert any(notice in line.text for line in episode_cut(live).script)


def test_words_translated_after_a_screen_was_opened_do_not_go_out_from_it(translator):
    edition = Match.objects.get(pk=produce(published(chinese_log()).pk, "--edition", "en")["id"])
    screen = Screen(client_of(staff("publisher")), edition)
    screen.press(own_tags="mine")

    add_translations(edition.game, {"不在节目里。": "Not in the episode."}, "a model")
    assert "translated after you opened it" in said(screen.press("publish"))
    assert not Match.objects.get(pk=edition.pk).is_published
    assert "The match is published" in said(screen.press("publish"))


def test_without_a_model_the_story_is_from_the_facts_and_the_players_are_untranslated(
    provider, settings
):
    original, edition = both()
    assert edition.live.title.isascii()
    assert "words are not translated" in ENGLISH.get(edition.get_absolute_url()).text
    assert listed(ENGLISH) == {edition}
    assert listed(ENGLISH, "/matches/?language=en") == set()

    settings.WOLFCAST_WRITER_MODEL, provider.respond = provider.model, Translator(PHRASES)
    produce(original.pk, "--edition", "en", "--publish")
    assert listed(ENGLISH, "/matches/?language=en") == {edition}


def test_lists_search_and_guessing_give_each_visitor_one_edition(translator):
    original, edition = both()
    english_word = edition.live.story.summary[0].text.split()[-1].strip(".")
    for path in ("/", "/matches/", f"/matches/?q={english_word}", "/matches/?q=狼人"):
        assert (listed(ENGLISH, path), listed(CHINESE, path)) == ({edition}, {original}), path
    assert listed(ENGLISH, "/matches/?language=zh") == {original}
    assert listed(CHINESE, "/matches/?language=en") == {edition}
    assert ENGLISH.get("/guess/").url.startswith(edition.get_absolute_url())
    assert CHINESE.get("/guess/").url.startswith(original.get_absolute_url())

    withdraw_match(edition)
    assert listed(ENGLISH) == {original}
    assert listed(ENGLISH, "/matches/?language=en") == set()
    assert edition.pk not in ENGLISH.get(original.get_absolute_url()).text


def test_a_japanese_game_is_listed_as_japanese():
    match = published(chinese_log("ja"))
    assert listed(ENGLISH, "/matches/?language=en") == set()
    assert listed(ENGLISH, "/matches/?language=ja") == {match}
    assert "Japanese" in ENGLISH.get("/matches/").text
    assert ENGLISH.get("/guess/").url == "/"
    with pytest.raises((CommandError, WolfcastError), match="appoint a writer"):
        produce(match.pk, "--edition", "en")


def test_each_edition_is_in_the_feed_of_its_language():
    original, edition = both()
    add_tone(original), add_tone(edition)
    for path, wanted in (("", original), ("/zh", original), ("/en", edition)):
        feed = ENGLISH.get(f"/podcast{path}.xml").text
        assert {m for m in (original, edition) if f"wolfcast:match:{m.pk}" in feed} == {wanted}


def test_the_api_gives_an_edition_only_when_asked(translator):
    original, edition = both()
    api = Client(headers={"Authorization": f"Bearer {new_key()}"})

    def ids(query=""):
        return [match["id"] for match in api.get(f"/api/v1/matches/{query}").json()["data"]]

    assert ids() == ids("?edition=zh") == ids("?spoken=en") == [original.pk]
    assert ids("?edition=en") == [edition.pk]
    assert ids("?language=en") == []
    plain = api.get(f"/api/v1/matches/{original.pk}/").json()
    asked = api.get(f"/api/v1/matches/{original.pk}/?edition=en").json()
    assert plain["editions"] == {"en": edition.pk}
    assert (asked["id"], asked["original_id"]) == (edition.pk, original.pk)
    assert asked["players"] == plain["players"]
    for part, link in asked["links"].items():
        answer = api.get(link)
        assert answer.status_code == 200, part
        if part in ("log", "scores", "mistakes"):
            assert answer.json() == api.get(plain["links"][part]).json()
    assert set(Change.objects.values_list("match_id", flat=True)) == {original.pk}


def test_an_edition_is_no_game_and_goes_with_its_original():
    original, edition = both()
    assert [game.pk for game in Game.objects.all()] == games_to_score() == [original.pk]
    assert ENGLISH.get(f"/games/{edition.pk}/").status_code == 404
    assert (
        ENGLISH.get(f"{edition.get_absolute_url()}log.json").text == original.game.sealed.document
    )
    original.game.delete()
    assert not Game.with_editions.exists() and not Match.objects.exists()


@pytest.mark.parametrize("where", [0, 1], ids=["original", "edition"])
def test_a_line_hidden_in_one_edition_is_hidden_in_all(translator, where):
    matches, editor = both(), staff("editor")
    other = matches[1 - where]
    add_tone(other)
    revise(other, editor, own_tags=("unpublished",))
    assert BLUFF in everything_of(other) and THOUGHT in everything_of(other)

    revise(matches[where], editor, hidden=frozenset({LIE}))
    publish_match(matches[where], editor)
    for match in matches:
        shown = everything_of(match)
        assert TALK in shown
        for words in (THOUGHT, "fool Gemini"):
            assert words not in shown
        cues = ENGLISH.get(f"{match.get_absolute_url()}replay.json").json()["cues"]
        assert not any(cue["seat"] for cue in cues if cue["seq"] == LIE)
    other.refresh_from_db()
    assert other.live.recording is None and other.game.jobs.filter(stage="voice", status="queued")
    assert (other.live.own_tags, other.latest.own_tags) == ([], ["unpublished"])
    assert other.latest.hidden == [LIE]


def test_a_line_that_an_editions_own_edit_repeats_is_hidden_there_too(translator):
    (original, edition), editor = both(), staff("editor")
    thought = Excerpt(seq=LIE, text="I have to fool Gemini.", thought=True)
    edit = (Passage(seq=LIE, excerpts=(thought,)),)
    revise(edition, editor, story=edition.live.story.model_copy(update={"edit": edit}))
    publish_match(edition)
    assert thought.text in ENGLISH.get(f"{edition.get_absolute_url()}episode.vtt").text
    revise(original, editor, hidden=frozenset({LIE}))
    publish_match(original)
    api = Client(headers={"Authorization": f"Bearer {new_key()}"})
    parts = [api.get(f"/api/v1/matches/{edition.pk}/{part}/") for part in ("story", "episode")]
    assert [part.status_code for part in parts] == [200, 200]
    assert "fool Gemini" not in everything_of(edition) + "".join(part.text for part in parts)


def test_a_schedule_keeps_back_what_the_draft_of_another_edition_hides():
    (original, edition), editor = both(), staff("editor")
    revise(edition, editor, own_tags=("later",))
    Match.objects.filter(pk=edition.pk).update(
        scheduled=edition.latest, scheduled_for=timezone.now()
    )
    revise(original, editor, hidden=frozenset({LIE}))
    release_if_due(edition)
    assert (edition.live.hidden, edition.live.own_tags) == ([LIE], ["later"])
    assert not edition.has_draft and THOUGHT not in everything_of(edition)


def test_a_new_edition_hides_what_the_original_does_and_cannot_show_it():
    original, editor = published(chinese_log()), staff("editor")
    revise(original, editor, hidden=frozenset({LIE}))
    publish_match(original)
    edition = Match.objects.get(pk=produce(original.pk, "--edition", "en", "--publish")["id"])
    assert THOUGHT not in everything_of(edition)
    revise(edition, editor, hidden=frozenset())
    with pytest.raises(WolfcastError, match="a line that the original hides"):
        publish_match(edition)


def test_an_edition_whose_story_repeats_a_hidden_line_is_withdrawn(translator):
    (original, edition), editor = both(), staff("editor")
    title = Line(text="“I have to fool Gemini”", events=(LIE,), author="editor")
    revise(edition, editor, story=edition.live.story.model_copy(update={"title": title}))
    sign_line_off(edition, title, editor, "It thought so.")
    publish_match(edition)
    revise(original, editor, hidden=frozenset({LIE}))
    publish_match(original)
    assert ENGLISH.get(edition.get_absolute_url()).status_code == 404
    assert "repeats hidden words" in edition.history.first().note
    assert listed(ENGLISH) == {original}


def test_an_edition_is_public_only_with_its_original():
    game, _ = store_log(chinese_log(), Game.Origin.PLAYED)
    edition = Match.objects.get(pk=produce(game.pk, "--edition", "en")["id"])
    with pytest.raises(WolfcastError, match="needs its original"):
        publish_match(edition)
    assert produce(game.pk, "--edition", "en", "--publish")["published"]
    withdraw_match(Match.objects.get(pk=game.pk))
    assert ENGLISH.get(edition.get_absolute_url()).status_code == 404
    with pytest.raises((CommandError, WolfcastError), match="is withdrawn"):
        produce(game.pk, "--edition", "en", "--publish")

    assert everyone_agreed(edition.game)
    game.players.filter(seat=1).update(kind=Player.Kind.HUMAN)
    assert not everyone_agreed(edition.game)


def test_a_debates_edition_keeps_its_quotes_checks_and_withholds_its_evidence(translator):
    translator.phrases = {
        "Did the backup succeed?": "备份成功了吗？",
        "It succeeded": "成功了",
        "It failed": "失败了",
        "The output says ": "输出写着",
        "all 12 tables were copied": "12 张表全部复制",
        "The last one timed out.": "最后一张超时。",
        " and that settles it.": "，这就够了。",
        "What does the output say?": "输出怎么说？",
        "One table is missing.": "少了一张表。",
    }
    (original, edition), editor = both(debate_log(), "zh"), staff("editor")
    cues = CHINESE.get(f"{edition.get_absolute_url()}replay.json").json()["cues"]
    assert {cue["quote"] for cue in cues if "12 张表全部复制" in cue["text"] and cue["seat"]} == {
        "false"
    }
    assert "备份成功了吗？" in everything_of(edition)
    secrets = ("少了一张表", "One table is missing", "ran at 02:00")
    assert not any(words in everything_of(edition) for words in secrets)

    revise(edition, editor, evidence_released=True)
    with pytest.raises(WolfcastError, match="evidence that the original keeps back"):
        publish_match(edition)
    revise(original, editor, evidence_released=True)
    publish_match(original), publish_match(edition)
    assert all(words in everything_of(edition) for words in secrets)
    revise(original, editor, evidence_released=False)
    publish_match(original)
    assert not any(words in everything_of(edition) for words in secrets)


def test_the_desk_makes_an_edition_as_a_draft(translator):
    original, client = published(chinese_log()), client_of(staff("editor"))
    screen = Screen(client, original)
    assert "Make the English edition" in screen.response.text
    assert "language is one of" in said(screen.press("edition:fr"))
    screen.press("edition:en"), screen.press("edition:en")
    work("translate", "story")
    edition = Match.objects.get(game__original=original.pk)
    assert not edition.is_published and len(translator.requests) == 1
    assert "I will hear the others first." in Screen(client, edition).response.text
    assert "Make the English edition" not in Screen(client, original).response.text
