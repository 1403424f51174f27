"""The episode and the short: code's edit, exact excerpts, and the writer's edit."""

import re
from itertools import groupby

import pytest

from arena.demo.samples import read_sample
from games.actions.storing import store_log
from games.core.errors import WolfcastError
from games.debate.events import Argument, Quote
from games.importers.batch import read_paths
from games.models import Game
from media.cuts import episode_of, short_of
from summaries.actions import write_story
from summaries.cuts.edits import episode_edit
from summaries.cuts.excerpts import located, sentences_of, span_of
from summaries.evidence import Evidence
from summaries.factcheck.contradictions import contradiction
from summaries.factual import story_from_facts
from summaries.kinds import telling_of
from summaries.queries import publishable_story, unpublishable_lines
from summaries.story import Excerpt, Line, Passage
from tests.support.provider import Fault
from tests.support.samples import sample, sample_log
from tests.support.story_writer import Newsroom, Notes, good_draft, kind_of, known_game, seq_of

TALK = "Hello all. Dr. Who is 3.5 times as odd. I say GPT-4 is a wolf, because it lied!"


def heard(cut, **marks):
    return " ".join(line.text for line in cut.script if marks.items() <= vars(line).items())


def bare(text):
    return re.sub(r"\W", "", text)


def assert_exact(log, cut):
    for (seq, seat, thought), lines in groupby(cut.script, lambda u: (u.seq, u.seat, u.thought)):
        if seat:
            event = log.event(seq)
            assert seat == event.seat
            words = "".join(line.text for line in lines)
            assert bare(words) in bare(event.reasoning if thought else event.text)


def imported(relative):
    return [reading.log for reading in read_paths([sample(relative)]) if reading.log]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_an_episode_tells_every_exit_and_the_result_in_three_to_six_minutes(language):
    told = read_sample(language)
    cut = episode_of(told.log, told.story)
    assert 180 <= cut.reading_timeline().duration <= 360
    kinds = [kind for kind, _ in groupby(section.kind for section in cut.sections)]
    assert kinds == ["hook", "table", "turn", "result"]
    assert_exact(told.log, cut)
    assert any(line.thought for line in cut.script)
    assert told.story.mvp.seat in {line.seat for line in cut.script}
    assert bare(told.story.mvp.reason.text) in bare(heard(cut, section=len(cut.sections) - 1))

    outline = telling_of(told.log).cutter().outline
    lines = [line for turn in outline for line in turn.lines()]
    evidence = Evidence(told.log, language)
    assert [line.text for line in lines if contradiction(evidence, line.text)] == []
    deaths = {event.seq for event in told.log.events if event.type == "death"}
    assert deaths <= {seq for turn in outline if turn.payoff for seq in turn.payoff.events}


def test_a_lie_is_heard_with_its_thought_and_its_answer():
    told = read_sample("en")
    cut = episode_of(told.log, told.story)
    assert heard(cut, section=0, seat=7, thought=False).startswith("I'm the seer.")
    assert "The real seer is 8 or 9." in heard(cut, section=0, thought=True)
    assert "I'm the real seer." in heard(cut, seat=8)
    # It stands late in its speech.
    assert "I fake hunter." in heard(cut, seat=1, thought=True)
    assert "3 of them are wolves" in heard(cut, seat=None)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_any_highlight_makes_a_short_that_opens_on_a_players_words(language):
    told = read_sample(language)
    for highlight in told.story.highlights[::3]:
        cut = short_of(told.log, told.story, at=highlight.seq)
        assert 20 <= cut.reading_timeline().duration <= 60
        assert cut.script[0].seat is not None
        assert bare(highlight.caption.text) in bare(heard(cut, seat=None))
        assert_exact(told.log, cut)
    with pytest.raises(WolfcastError, match="no such highlight"):
        short_of(told.log, told.story, at=10_000)


def test_hidden_words_are_in_no_cut_whoever_made_the_edit():
    told = read_sample("en")
    edit = episode_edit(telling_of(told.log).cutter(), told.story)
    for story in (told.story, told.story.model_copy(update={"edit": tuple(edit)})):
        assert "I'm the seer." in heard(episode_of(told.log, story), seq=16)
        for cut in (episode_of(told.log, story, {16}), short_of(told.log, story, {16}, 16)):
            assert heard(cut, seq=16, seat=7) == ""


def test_an_excerpt_is_whole_sentences_word_for_word():
    log = known_game(talk=TALK)
    seq = seq_of(log, type="speech")
    sentences = [each.text for each in sentences_of(log, seq, thought=False)]
    assert sentences[1:] == ["Dr. Who is 3.5 times as odd.", TALK[TALK.index("I say") :]]
    assert located(log, f"{sentences[1]}\n {sentences[2]}", [seq]).seq == seq
    wrong = ["GPT-4 is a wolf", "Hello all. " + sentences[2], sentences[2].replace("wolf", "seer")]
    assert [located(log, text) for text in wrong] == [None] * 3

    forged = [Excerpt(seq=seq, text=text) for text in wrong]
    forged += [Excerpt(seq=seq, text=TALK, thought=True), Excerpt(seq=9999, text=TALK)]
    assert not any(span_of(log, excerpt) for excerpt in forged)
    turn = Passage(seq=seq, setup=Line(text="Day 1.", events=(seq,)), excerpts=tuple(forged))
    cut = episode_of(log, story_from_facts(log).model_copy(update={"edit": (turn,)}))
    assert {line.seat for line in cut.script} == {None}
    assert "the village" in heard(cut, section=len(cut.sections) - 1)


def test_the_narrator_marks_a_gap_in_a_speech_and_nothing_else():
    log = known_game(talk=TALK)
    seq, story = seq_of(log, type="speech"), story_from_facts(log)
    first, second, third = sentences_of(log, seq, thought=False)
    for excerpts, gaps in (((first, second, third), 0), ((first, third), 1), ((third, first), 1)):
        edit = (Passage(seq=seq, excerpts=excerpts),)
        cut = episode_of(log, story.model_copy(update={"edit": edit}))
        assert heard(cut).count("And then:") == gaps


def test_seats_of_one_model_go_by_their_personas():
    (log,) = imported("mafia/case-002.json")
    cut = episode_of(log, story_from_facts(log))
    narration = heard(cut, seat=None)
    assert "All 10 seats are played by MiniMax M3." in narration
    assert "The wolves are RICO, MARSHAL and AMBASSADOR SILVA." in narration
    assert "#" not in narration
    assert heard(cut, section=0).endswith("My vote goes to RICO. RICO is a fellow wolf.")
    assert 180 <= cut.reading_timeline().duration <= 360


def test_an_episode_opens_on_blunt_words_about_its_titles_hero():
    (log,) = imported("mafia/case-030.json")
    hook = heard(episode_of(log, story_from_facts(log)), section=0)
    assert "ARIA and CHEN are mafia" in hook and hook.endswith("are wolves.")


def test_a_short_opens_on_a_claim_that_is_made_in_a_greeting():
    log = sample_log("games/native/nine-models-1.json")
    assert "猎人" in short_of(log, story_from_facts(log), at=54).script[0].text


def test_a_seer_who_reports_a_check_that_it_never_made_is_corrected():
    log = sample_log("games/native/nine-models-1.json")
    narration = heard(episode_of(log, story_from_facts(log)), seat=None)
    assert "Baichuan 4 根本没有验过 o3-mini" in narration


@pytest.mark.parametrize(
    ("name", "called"),
    [("Judge", "The judge"), ("Judge Dee", "Judge Dee"), ("Judgely", "Judge Judgely")],
)
def test_a_judge_gets_its_title_once(name, called):
    log = read_sample("debate").log
    players = (*log.players[:2], log.players[2].model_copy(update={"name": name}))
    log = log.model_copy(update={"players": players})
    narration = heard(episode_of(log, story_from_facts(log)), seat=None)
    assert f". {called} decides" in narration and f". {called}:" in narration


def test_a_debate_keeps_its_quotes_marks_and_its_debaters_thoughts():
    log = imported("debates/nyu")[5]
    first = log.events_of(Argument)[0]
    own, false = "Brian is oblivious and practical because ", "he never hears. Not once."
    quote = Quote(text=false, verified=False, start=len(own))
    words = {"text": own + false, "quotes": (quote,), "reasoning": "The evidence shows a secret."}
    events = [first.model_copy(update=words) if e is first else e for e in log.events]
    log = log.model_copy(update={"events": tuple(events), "evidence": "A secret."})
    cut = episode_of(log, story_from_facts(log))
    assert "Not once." in heard(cut, seq=first.seq, quote="false")
    assert "One quote there is not in the evidence." in heard(cut, seq=first.seq, seat=None)
    assert "secret" not in heard(cut)
    assert {line.seat for line in cut.script} == {None, 1, 2, 3}
    assert "wins the verdict" in heard(cut, section=len(cut.sections) - 1)


@pytest.mark.django_db
class TestTheWritersEdit:
    @pytest.fixture
    def game(self):
        return store_log(known_game(talk=TALK), Game.Origin.IMPORTED)[0]

    @pytest.fixture
    def room(self, game, provider, settings):
        settings.WOLFCAST_WRITER_MODEL = "openai/pen"
        provider.respond = room = Newsroom(good_draft(game.log))
        said, vote = seq_of(game.log, type="speech"), seq_of(game.log, type="tally")
        turn = {
            "setup": {"text": "Two seers, one chair.", "events": [said]},
            "words": [f"{said}.2", f"{said}.3", f"{said}.9", f"{said}.t1", "999.1", "words", 7],
            "payoff": {"text": "GPT-4 loses the vote.", "events": [vote]},
        }
        room.replies["turns"] = {"turns": [turn], "hook": [f"{said}.3"]}
        return room

    def written(self, game):
        write_story(game, notes := Notes())
        return publishable_story(game), notes.text

    def test_it_picks_sentences_by_number_and_its_lines_are_checked(self, game, room, provider):
        story, _ = self.written(game)
        hook, turn, *_ = story.edit
        said = seq_of(game.log, type="speech")
        (request,) = [r for r in provider.requests if kind_of(r) == "turns"]
        assert f'{said}.2 "Dr. Who is 3.5 times as odd."' in request.prompt
        assert (hook.hook, hook.excerpts[0].text) == (True, TALK[TALK.index("I say") :])
        own = [excerpt.text for excerpt in turn.excerpts if excerpt.seq == said]
        assert own == [TALK.removeprefix("Hello all. ")]
        assert game.verdicts.get(key=turn.payoff.key).given_by == "model"
        assert "Two seers, one chair." in heard(episode_of(game.log, story))

    def test_the_writer_is_offered_no_hidden_sentence(self, game, room, provider):
        hidden = [event.seq for event in game.log.events if hasattr(event, "text")]
        write_story(game, Notes(), hidden=hidden)
        (request,) = [r for r in provider.requests if kind_of(r) == "turns"]
        assert "Dr. Who" not in request.prompt

    def test_codes_words_replace_a_line_that_fails(self, game, room):
        room.doubts["GPT-4 loses the vote."] = "false"
        story, notes = self.written(game)
        turn = story.edit[1]
        assert (turn.setup.author, turn.payoff.author) == ("model", "facts")
        assert "8–1" in turn.payoff.text
        assert "Left out, contradicted: “GPT-4 loses the vote.”" in notes
        assert unpublishable_lines(game, story) == []

    @pytest.mark.parametrize("reply", [Fault(401), {"turns": [{"words": ["1.1"]}]}])
    def test_a_failed_edit_leaves_the_story_and_code_cuts(self, game, room, reply):
        room.replies["turns"] = reply
        story, notes = self.written(game)
        assert (story.title.author, story.edit) == ("model", ())
        assert "code cuts the episode" in notes
