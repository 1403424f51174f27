import pytest
from PIL import Image

from games.core.errors import WolfcastError
from media.actions import draw_covers
from media.covers.design import design_of
from media.covers.lettering import drawable, even_lines, fitted, load_font, roll_call
from media.covers.poster import Figure, poster_of
from media.queries import covers_of
from summaries.factual import story_from_facts
from summaries.names import story_names
from summaries.story import Line
from tests.support.bots import bot_game
from tests.support.voices import Listener, excerpt, plain_story, stored_excerpt


def test_covers_are_drawn_once_for_a_title_and_found_by_it(home, django_assert_num_queries):
    game = stored_excerpt("Hi.")
    live = draw_covers(game, plain_story(title="Live"), Listener())
    draft = draw_covers(game, plain_story(title="草稿 🐺"), Listener())
    assert draw_covers(game, plain_story(title="Live"), Listener()) == live != draft
    with Image.open(live.wide.path) as wide, Image.open(live.square.path) as square:
        assert (wide.size, square.size, square.mode) == ((1280, 720), (1400, 1400), "RGB")
    with django_assert_num_queries(1):
        assert covers_of({game.id: "Live", "other": "Live"}) == {game.id: live}
    assert covers_of({game.id: "Undrawn"}) == {}


@pytest.mark.parametrize(
    ("title", "whole"),
    [
        ("", True),
        ("The seer is exiled on day one, and the wolves walk away with the whole game", True),
        ("预言家首日出局：DeepSeek悍跳到底，狼人三夜屠神拿下比赛", True),
        ("W" * 60, True),
        ("狼人杀" * 99, False),
    ],
)
def test_a_title_stays_in_its_box(title, whole):
    font, lines = fitted(title, "", (700, 370), 90, 1.2)
    assert all(font.getlength(line.rstrip()) <= 700 for line in lines)
    assert len(lines) * font.size * 1.2 <= 370
    assert "".join(lines) == title if whole else lines[-1].endswith("…")


def test_the_credits_keep_names_whole_and_count_the_rest():
    font, names = load_font("", 20, 500), ["9 players", "gpt-4o", "qwen-max", "deepseek-chat"]
    assert roll_call(names, font, 900) == "9 players · gpt-4o · qwen-max · deepseek-chat"
    assert roll_call(names, font, 250) == "9 players · gpt-4o · +2"


def test_the_credits_name_neither_providers_nor_mere_numbers():
    log = excerpt("Hi.", names=("openai/gpt-4o", "Player 2", "gpt-4o"))
    assert design_of(log, plain_story()).credits == ("3 players", "gpt-4o")


def test_chinese_has_glyphs_and_emoji_are_left_out():
    font = load_font("", 40, 700)
    assert bytes(font.getmask("狼")) != bytes(font.getmask("人"))
    assert drawable("狼 🐺\u200d wins") == "狼 wins"


def test_a_font_that_cannot_be_read_is_named(home, settings):
    settings.WOLFCAST_FONT = str(home / "gone.ttf")
    with pytest.raises(WolfcastError, match=r"WOLFCAST_FONT names .*gone\.ttf"):
        draw_covers(stored_excerpt("Hi."), plain_story(), Listener())


@pytest.mark.parametrize(
    ("title", "words"),
    [
        ("太冤了！预言家 Baichuan 4 惨遭抗推，狼队屠神取胜", ("惨遭抗推", "Baichuan 4", "预言家")),
        ("一毒封神！机器人青禾毒翻狼人机器人白露，好人笑到最后", ("青禾", "白露")),
        ("The seer is exiled, and anthropic/claude-sonnet-4-5 wins", ("anthropic/", "sonnet")),
    ],
)
def test_a_title_is_not_broken_inside_a_word(title, words):
    _, lines = fitted(title, "", (700, 370), 90, 1.2)
    assert all(any(word in line for line in lines) for word in words)


def test_a_card_takes_another_line_before_it_breaks_a_word():
    text, font = "我们需要仔细分析大家发言", load_font("", 20, 600)
    words = ("我们", "需要", "仔细", "分析", "大家", "发言")
    lines = even_lines(text, font, 65)
    assert all(any(word in line for line in lines) for word in words)
    assert len(even_lines(text, font, 65, most=4)) == 4
    assert any(
        "人工智能" in line for line in even_lines("本节目的声音和解说均由人工智能合成。", font, 280)
    )


def test_a_cover_shows_the_moment_of_its_title_with_the_hero_first():
    log = bot_game("standard-9", 1)
    story, names = story_from_facts(log), story_names(log, "en")
    vote = next(h for h in story.highlights if h.kind == "wrong_exile")
    [death] = [e for e in log.events[vote.seq - 1 : vote.last_seq] if e.type == "death"]
    title = Line(text=f"Poor {names[death.target]}", events=vote.caption.events)
    retitled = story.model_copy(update={"title": title})
    design, usual = design_of(log, retitled), design_of(log, story)
    hero = Figure(name=names[death.target], role=log.player(death.target).role, out=True)
    assert (design.moment, design.poster.figures[0]) == ("Wrong exile", hero)
    assert usual.poster.figures[0] != hero and usual.poster.hue == design.poster.hue


def test_a_moment_without_a_name_has_its_figures_and_no_label():
    log = bot_game("standard-9", 1)
    story = story_from_facts(log)
    own = tuple(highlight.model_copy(update={"kind": "other"}) for highlight in story.highlights)
    design = design_of(log, story.model_copy(update={"highlights": own}))
    assert (design.moment, design.poster.figures) == ("", poster_of(log, story).figures)


def test_twelve_matches_differ_in_their_figures_and_skies():
    logs = [bot_game("quick-6", seed) for seed in range(12)]
    posters = [poster_of(log, story_from_facts(log)) for log in logs]
    assert len({(poster.moment, poster.figures) for poster in posters}) >= 10
    assert len({poster.hue // 30 for poster in posters}) >= 6
