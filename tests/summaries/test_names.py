import json
import re

import pytest

from games.actions.seating import distinct_names
from games.importers import read_paths
from games.models import Contestant
from media.covers.design import design_of
from media.script import script_of
from summaries.evidence import Evidence
from summaries.factcheck import contradiction
from summaries.factcheck.clauses import marked, seats_in
from summaries.factual import story_from_facts
from summaries.model_names import spoken_name
from summaries.names import billing, story_names, with_seat
from summaries.prompting import rendered
from summaries.story import Line, Mvp
from summaries.tags import tags_of
from summaries.writer.brief import Brief
from summaries.writer.drafting import story_question
from tests.support.house_games import house_game
from tests.support.samples import sample
from tests.support.tables import chance_game

PERSONAS = ["MARPLE", "POIROT", "DR. WHO", "Player 4", "NEMO", "AHAB"]
MODELS = [
    "x/opus-4.8",
    "opus-5",
    "openai/gpt-4o-mini",
    "openai/gpt-4o-mini",
    "gpt-4o",
    "x/opus-4.8",
]


def seated(names, models, language="en", **header):
    log = chance_game("quick-6", language=language)
    players = [
        player.model_copy(update={"name": name, "model": model})
        for player, name, model in zip(log.players, names, models, strict=True)
    ]
    return log.model_copy(update={"players": tuple(players), **header})


def names_in(log, language="en"):
    return list(story_names(log, language).values())


@pytest.mark.parametrize(
    ("model", "name"),
    [
        ("anthropic/claude-sonnet-4-5-20250929", "Claude Sonnet 4.5"),
        ("bedrock/us.anthropic.claude-3-5-haiku-20241022-v1:0", "Claude 3.5 Haiku"),
        ("vertex_ai/claude-opus-4-1@20250805", "Claude Opus 4.1"),
        ("openai/gpt-4o-2024-08-06", "GPT-4o"),
        ("gpt-4.1-mini", "GPT-4.1 Mini"),
        ("o3-2025-04-16", "o3"),
        ("gemini/gemini-2.5-pro-preview-05-06", "Gemini 2.5 Pro"),
        ("deepseek/deepseek-r1-0528", "DeepSeek R1"),
        ("openrouter/meta-llama/llama-3-8b-instruct:free", "Llama 3 8B"),
        ("ollama/qwen3:32b-q4_K_M", "Qwen3 32B"),
        ("通义千问", "通义千问"),
    ],
)
def test_a_model_is_named_as_people_say_it(model, name):
    assert spoken_name(model) == name


def test_personas_give_way_to_models_and_seats_of_one_model_are_numbered():
    log = seated(PERSONAS, MODELS)
    assert names_in(log) == [
        "Opus 4.8 #1",
        "Opus 5",
        "GPT-4o Mini #3",
        "GPT-4o Mini #4",
        "GPT-4o",
        "Opus 4.8 #6",
    ]
    assert names_in(log, "zh")[:2] == ["1号 Opus 4.8", "Opus 5"]
    assert billing(log) == ["Opus 4.8", "Opus 5", "GPT-4o Mini", "GPT-4o"]


def test_snapshots_of_one_model_keep_the_dates_that_tell_them_apart():
    log = seated(PERSONAS, ["a/gpt-4-0314", "a/gpt-4-0613", *MODELS[1:5]])
    assert names_in(log)[:2] == ["gpt-4-0314", "gpt-4-0613"]


def test_an_operator_s_name_stands_and_so_do_those_of_people_and_bots():
    given = ["Deep Thought", "Deep Thought", "o3-2025-04-16+v2", "o3-2025-04-16", "Ada", "Bot Elm"]
    names = distinct_names(dict(enumerate(given, 1))).values()
    models = ["a/gpt-4o", "a/gpt-4o", "a/o3-2025-04-16", "a/o3-2025-04-16", None, "bot"]
    log = seated(names, models, prompt_version="1")
    assert names_in(log) == ["Deep Thought #1", "Deep Thought #2", "o3+v2", "o3", "Ada", "Bot Elm"]


def test_an_imported_name_that_recalls_its_model_stands():
    assert names_in(seated(["Opus", *PERSONAS[1:]], ["opus-4.8", *MODELS[1:]]))[0] == "Opus"


@pytest.mark.parametrize(
    ("name", "english"),
    [
        ("Seat {}", "Seat 2"),
        ("Player {}", "Player 2"),
        ("unnamed #{}", "Seat 2"),
        ("{}号", "Seat 2"),
        ("玩家{}", "Seat 2"),
    ],
)
def test_a_table_of_one_unnamed_model_goes_by_its_seats(name, english):
    log = seated(map(name.format, range(1, 7)), ["sample/unnamed"] * 6, prompt_version="1")
    assert (names_in(log)[1], names_in(log, "zh")[1], billing(log)) == (english, "2号", [])


@pytest.mark.parametrize("language", ["en", "zh"])
def test_no_persona_is_in_a_story_a_tag_or_a_cover(language):
    log = seated(PERSONAS, MODELS, language)
    story = story_from_facts(log)
    shown = [line.text for line in story.lines()] + list(design_of(log, story).credits)
    shown += [tag.label for tag in tags_of(log, story, language)]
    assert not re.search("|".join(PERSONAS), " ".join(shown))
    assert re.search("Opus|GPT", story.title.text)


def test_a_story_that_goes_by_personas_keeps_its_tag():
    log = seated(PERSONAS, MODELS)

    def slug(reason):
        story = story_from_facts(log).model_copy(
            update={"mvp": Mvp(seat=1, reason=Line(text=reason))}
        )
        return next(tag.slug for tag in tags_of(log, story, "en") if tag.kind == "mvp")

    assert (slug("MARPLE held on."), slug("Opus 4.8 #1 held on.")) == ("mvp-marple", "mvp-opus-4-8")


def test_writer_checker_and_listener_can_link_persona_seat_and_model():
    log = seated(PERSONAS, MODELS)
    link = 'Seat 1 is Opus 4.8 #1 (called "MARPLE" at the table)'
    assert Evidence(log, "en").player(1).startswith(link)
    assert link in rendered("material", "en", **next(Brief(log, ()).contexts()))
    spoken = " ".join(line.text for line in script_of(log, story_from_facts(log)))
    assert "Seat 1, Opus 4.8, as MARPLE." in spoken


@pytest.mark.parametrize(
    ("language", "text", "seats"),
    [
        ("en", "Opus 4.8 #6 and Opus 5", {6, 2}),
        ("en", "Opus 4.8 (Seat 6) and Dr. Who", {6, 3}),
        ("en", "GPT-4o Mini, Opus 4.8 or just Opus", set()),
        ("en", "GPT-4o", {5}),
        ("zh", "6号Opus 4.8投给GPT-4o Mini（3号）", {6, 3}),
    ],
)
def test_the_rules_read_every_name_that_fits_one_seat(language, text, seats):
    evidence = Evidence(seated(PERSONAS, MODELS), language)
    assert seats_in(marked(text, evidence.names, language, evidence.aliases)) == seats


def test_a_writer_s_title_has_to_name_one_seat_by_its_model():
    titles = ["MARPLE holds on", "Opus 4.8 holds on", "Opus 4.8 #1 holds on"]
    reply = {
        "summary": [{"text": "It is over.", "events": [1]}],
        "titles": [{"text": title, "events": [1]} for title in titles],
    }
    question = story_question(None, Contestant(name="w"), Brief(seated(PERSONAS, MODELS), ()))
    draft = question.read(json.dumps(reply))
    assert (draft.title.text, draft.other_titles) == (titles[-1], ())


def test_the_rules_refute_a_line_under_either_name():
    log = seated(PERSONAS, MODELS)
    evidence = Evidence(log, "en")
    for player in log.players:
        for name in (player.name, evidence.names[player.seat]):
            refuted = contradiction(evidence, f"{name} is the seer.")
            assert bool(refuted) == (player.role != "seer")


@pytest.mark.parametrize(
    ("language", "prologue", "first_day", "wording"),
    [
        ("en", "Before the first night", "On the first day", "{}, Seat {} is voted out."),
        ("zh", "首夜之前", "首日", "{}，{}号被放逐。"),
    ],
)
def test_the_day_that_opens_a_game_is_before_the_first_night(
    language, prologue, first_day, wording
):
    def exiles(log):
        return {d.round: d for d in log.events if getattr(d, "cause", "") == "exile"}

    log = next(log for seed in range(99) if {0, 1} <= exiles(log := house_game(seed)).keys())
    evidence, first, second = Evidence(log, language), exiles(log)[0], exiles(log)[1]
    assert evidence.when(first) == prologue
    assert not contradiction(evidence, wording.format(prologue, first.target))
    assert not contradiction(evidence, wording.format(first_day, first.target))
    assert contradiction(evidence, wording.format(prologue, second.target))


def test_real_games_of_hosted_models_have_a_model_in_every_title():
    for reading in read_paths([sample("mafia")]):
        if reading.log:
            story = story_from_facts(reading.log)
            for title in (story.title, *story.other_titles):
                assert re.search(r"(Haiku|Sonnet|Opus|MiniMax) \w", title.text)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Seat 7", "Seat 7"),
        ("7号", "7号"),
        ("Player 6", "7 · Player 6"),
        ("Seat 17", "7 · Seat 17"),
        ("Claude 7", "7 · Claude 7"),
    ],
)
def test_a_name_that_only_says_its_seat_is_not_numbered_again(name, shown):
    assert with_seat(name, 7) == shown
