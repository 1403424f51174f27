"""Stories that draw on thoughts, on the demo's English sample match."""

import pytest

from arena.demo.samples import read_sample, sample_game
from arena.publishing.checklist import checklist
from arena.publishing.content import Content
from arena.publishing.renewing import renewed
from games.actions.storing import store_log
from games.models import Game
from games.werewolf.mistakes import Mistake
from summaries.actions import check_story, write_story
from summaries.actions.writing import write_again
from summaries.evidence import Evidence
from summaries.factcheck.grounds import Grounds
from summaries.factual import story_from_facts
from summaries.merging import merged
from summaries.minds import Minds
from summaries.models import Verdict
from summaries.queries import publishable_story, standings, unpublishable_lines, written_story
from summaries.story import Highlight, Line
from summaries.writer.brief import Brief
from tests.support.matches import drafted
from tests.support.story_writer import Newsroom, Notes, kind_of

pytestmark = pytest.mark.django_db

# Seat 1, a wolf, claims the hunter in event 66, and votes for its packmate in 71, counted in 76.
BLUFF, BALLOT, VOTE = 66, 71, 76
PLOT, COVER = "I fake hunter.", "keep my hunter claim viable"
TITLE = {"text": "Seat 1 Fakes Hunter", "events": [BLUFF]}


@pytest.fixture
def log():
    return read_sample("en").log


@pytest.fixture
def game(log):
    return store_log(log, Game.Origin.IMPORTED)[0]


@pytest.fixture
def room(provider, settings):
    settings.WOLFCAST_WRITER_MODEL, settings.WOLFCAST_CHECKER_MODEL = "openai/pen", "openai/lens"
    provider.respond = Newsroom({"summary": [TITLE], "titles": [TITLE]})
    return provider.respond


def prompts(provider, kind):
    return [request.prompt for request in provider.requests if kind_of(request) == kind]


def shown(log, text, *events, mistakes=()):
    minds = Minds(Evidence(log, "en"), mistakes)
    return Grounds(minds, Line(text=text, events=events), "en").case(12_000).evidence


def test_the_writer_the_checker_and_the_editor_read_the_thought(game, room, provider):
    write_story(game, Notes())
    (asked,), (checked,) = prompts(provider, "summary"), prompts(provider, "verdict")
    title = standings(game, publishable_story(game))[0]
    assert all(PLOT in text for text in (asked, checked, "".join(title.evidence)))
    assert "Seat 6: hunter" in checked.partition("believes in private")[2]
    assert COVER in asked
    assert COVER not in checked


def test_a_vote_brings_the_thoughts_of_the_named_and_an_attack_those_of_the_wolves(log):
    assert COVER in shown(log, "Seat 1 buses Seat 2.", VOTE)
    assert COVER not in shown(log, "Seat 2 goes out.", VOTE)
    assert "the hunter dodging the kill" in shown(log, "The hunter falls.", 82)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_swing_s_evidence_counts_those_who_suspect(language):
    sample = read_sample(language)
    (swing,) = [h for h in sample.story.highlights if h.kind == "swing"]
    grounds = Grounds(Minds(Evidence(sample.log, language), ()), swing.caption, language)
    counted = {"en": "Seat 1 by 4 (Seat 3, Seat 5, Seat 6 and Seat 9)", "zh": "4号被3人怀疑"}
    assert counted[language] in "\n".join(grounds.in_words())


def test_a_mistake_brings_what_it_goes_against_unless_it_is_not_established(log):
    def slip(standing):
        return [Mistake("misremembered", 8, 17, "I checked Seat 9", (9,), standing, "speech")]

    evidence = shown(log, "Seat 8 forgets.", 17, mistakes=slip("mistake"))
    assert "Listed as a mistake: Seat 8 misstates its own role, deed or result" in evidence
    assert "Seat 8 checks Seat 9. Result: village." in evidence
    assert "Listed as a bluff" in shown(log, "Seat 8 lies.", 17, mistakes=slip("bluff"))
    assert "[9]" not in shown(log, "Seat 8 forgets.", 17, mistakes=slip("not_established"))

    def record(**more):
        return "\n".join(next(Brief(log, (), slip("mistake"), **more).contexts())["record"])

    assert "Listed as a mistake" in record()
    assert "I checked Seat 9" not in record(hidden={17})


def test_a_writer_who_is_asked_again_is_not_shown_what_an_editor_hid(game, room, provider):
    write_again(game, Notes(), "again", hidden={BLUFF})
    (asked,) = prompts(provider, "summary")
    assert PLOT not in asked
    assert game.log.event(BLUFF).text[:40] not in asked


def test_the_writer_marks_moments_of_its_own_where_there_is_no_marker(game, room):
    room.replies["summary"]["highlights"] = [
        {"at": at, "text": f"Own moment {n}", "events": [1]}
        for n, at in enumerate([BLUFF, BLUFF, 16, BALLOT, 999, None, 48, 70, 44])
    ]
    room.doubts["Own moment 6"] = "not_established"
    write_story(game, Notes())

    def own(story):
        return [(h.seq, h.caption.events) for h in story.highlights if h.kind == "other"]

    assert own(written_story(game)) == [(48, (1, 48)), (BLUFF, (1, BLUFF)), (70, (1, 70))]
    assert own(publishable_story(game)) == [(BLUFF, (1, BLUFF)), (70, (1, 70))]


def test_the_writer_s_own_moments_never_crowd_out_those_that_code_found(log):
    facts = story_from_facts(log)
    own = [
        Highlight(kind="other", seq=at, last_seq=at, caption=Line(text="Own", events=(at,)))
        for at in (44, 48, BLUFF)
    ]
    draft = facts.model_copy(update={"highlights": tuple(own)})
    story = merged(log, draft, facts, {highlight.caption.key for highlight in own})
    assert set(story.highlights) == {*facts.highlights, *own}


def test_a_caption_cites_beyond_its_moment(game, room):
    room.replies["summary"]["captions"] = [{"moment": "1", "text": "A save", "events": [56]}]
    write_story(game, Notes())
    assert publishable_story(game).highlights[0].caption.events == (7, 8, 56)


@pytest.mark.parametrize("first", [[VOTE], [], [VOTE, 999]])
def test_a_line_that_is_not_established_keeps_its_words_and_cites_more(game, room, provider, first):
    text = "Seat 1 plays for cover."
    room.replies["summary"]["summary"] = [{"text": text, "events": first}]
    room.replies["lines"] = {"lines": [{"number": "1", "text": "Other words.", "events": [BLUFF]}]}

    def respond(request):
        thin = kind_of(request) == "verdict" and PLOT not in request.prompt
        return {"reason": "No thought.", "verdict": "not_established"} if thin else room(request)

    provider.respond = respond
    write_story(game, Notes())
    (told,) = [line for line in publishable_story(game).summary if line.author == "model"]
    assert (told.text, told.events) == (text, (BLUFF, VOTE) if first else (BLUFF,))
    calls = len(provider.requests)
    write_story(game, Notes())
    assert len(provider.requests) == calls


def test_a_line_gets_one_more_try_and_no_third(game, room, provider):
    room.doubts["*"] = "not_established"
    room.replies["lines"] = {"lines": [{"number": "1", "text": "", "events": [1]}]}
    write_story(game, Notes())
    kinds = [kind for kind in map(kind_of, provider.requests) if kind != "turns"]
    assert kinds == ["summary", "verdict", "lines", "verdict"]
    assert {line.author for line in publishable_story(game).lines()} == {"facts"}


def test_a_line_that_passed_on_less_evidence_is_not_put_to_its_checker_again(room, provider):
    game = sample_game("en")
    settings = {"evidence_norm": True, "third_answer": True, "self_check": False}
    game.verdicts.filter(given_by=Verdict.Giver.MODEL).update(giver="lens", settings=settings)
    story, room.doubts["*"] = publishable_story(game), "false"
    check_story(game, story, Notes())
    assert (unpublishable_lines(game, story), provider.requests) == ([], [])


@pytest.mark.parametrize(
    ("text", "fault", "blocking"),
    [
        ("Seat 1 thinks: “I fake hunter”.", "repeats hidden words", True),
        ("Seat 1 means to flush out the last god.", "cites a hidden line", False),
    ],
)
def test_a_line_that_gives_a_hidden_thought_away_is_flagged(log, text, fault, blocking):
    line = Line(text=text, events=(BLUFF,), author="model")
    revision = drafted(log, story_from_facts(log).model_copy(update={"summary": (line,)})).latest

    def flags():
        return [item.blocking for item in checklist(revision) if fault in item.text]

    assert flags() == []
    revision.hidden = [BLUFF]
    assert flags() == [blocking]


def test_generating_again_replaces_the_writer_s_own_moments_but_not_an_editor_s(log):
    def own(at, author):
        caption = Line(text="Own", events=(at,), author=author)
        return Highlight(kind="other", seq=at, last_seq=at, caption=caption)

    facts, editors = story_from_facts(log), own(48, "editor")
    old = facts.model_copy(update={"highlights": (editors, own(BLUFF, "model"))})
    story = renewed(log, Content(story=old), facts, "highlights").story
    assert set(story.highlights) == {editors, *facts.highlights}
