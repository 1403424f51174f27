import pytest

from games.errors import WolfcastError
from media.actions import record
from media.models import Recording
from media.voices.casting import VOICES
from media.voices.edge import Edge
from tests.support.voices import Listener, edge_stand_in, plain_story, stored_excerpt

VOICE = VOICES["edge"]["zh"][6]


@pytest.fixture(autouse=True)
def service(monkeypatch, home, settings):
    settings.WOLFCAST_VOICE_ENGINE = "edge"
    monkeypatch.setattr(Edge, "retry_waits", (0, 0))
    with edge_stand_in(monkeypatch) as service:
        yield service


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("hang_up", "hung up"),
        ("stall", "did not answer"),
        ("no_audio", "No audio"),
        ("nonsense", "Unknown path"),
    ],
)
def test_a_broken_answer_is_an_error_and_not_a_hang_or_half_a_line(
    service, monkeypatch, fault, message
):
    engine = Edge("zh", [VOICE], None)
    if fault == "stall":
        monkeypatch.setattr("media.voices.edge.LINE_SECONDS", 0.3)
    service.faults["过。"] = [fault]
    with pytest.raises(WolfcastError, match=message):
        engine.speak("过。", VOICE)


def test_the_service_gets_only_short_lines_with_words_on_few_connections(service):
    endless = "".join(f"我觉得{n}号是狼人因为他的发言很差" for n in (1, 2)) * 60
    assert len(endless.encode()) > 4096
    game = stored_excerpt(endless, "……！", "（沉默）", language="zh")
    recording = record(game, plain_story("zh"), Listener(), recast={1: VOICE.name})
    assert recording.engine == "edge"
    assert "".join(cue.text for cue in recording.timeline.cues if cue.seat == 1) == endless
    assert all(any(map(str.isalnum, text)) and len(text) < 50 for text in service.texts)
    assert service.most_at_once <= 4
    [(voice, pitch)] = {(r["voice"], r["pitch"]) for r in service.requests if "很差" in r["text"]}
    assert ("XiaoxiaoNeural" in voice, pitch) == (True, "-30Hz")


def test_a_wave_of_refusals_is_outlasted(service, monkeypatch):
    class Refused(Listener):
        def note(self, message):
            service.refusals = 5

    assert record(stored_excerpt("Trust me."), plain_story(), Refused()).engine == "edge"
    assert (service.refusals, service.texts.count("Trust me.")) == (0, 1)


def test_a_failed_line_is_tried_again_alone_and_never_left_out(service):
    game = stored_excerpt("Trust me.", "Never.")
    service.faults["Trust me."] = ["hang_up"] * 4
    with pytest.raises(WolfcastError, match=r"could not say 'Trust me\.' in 3 tries: .* hung up"):
        record(game, plain_story(), Listener())
    assert not Recording.objects.exists()

    assert record(game, plain_story(), Listener()).engine == "edge"
    assert {text for text in service.texts if service.texts.count(text) > 1} == {
        "Hello.",
        "Trust me.",
    }


def test_a_service_that_keeps_refusing_gives_way_to_offline_voices(service, dead_hub):
    service.refusals, work = 99, Listener()
    assert record(stored_excerpt("Hi."), plain_story(), work).engine == "espeak"
    assert "HTTP 403" in work.notes[0]
