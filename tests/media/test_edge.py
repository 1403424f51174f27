import os

import pytest

from games.actions.editions import add_translations, create_edition
from games.core.errors import WolfcastError
from media.actions import record
from media.models import Recording
from media.voices.casting import VOICES, cast, without
from media.voices.edge import Edge
from media.voices.engine import VoiceUnavailable
from tests.support.processes import free_port
from tests.support.proxy import Proxy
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


def test_what_an_edition_has_not_translated_is_heard_in_its_own_language(service):
    edition = create_edition(stored_excerpt("我是好人。", "他是狼人。", language="zh"), "en")
    add_translations(edition, {"我是好人。": "I am good."}, "A stand-in")
    assert record(edition, plain_story("en"), Listener())
    voices = {request["text"]: request["voice"] for request in service.requests}
    assert "zh-CN" in voices["他是狼人。"]
    assert "(en-" in voices["I am good."] and "(en-" in voices["This is Wolfcast."]


def test_a_mandarin_voice_does_not_read_an_editions_japanese(service):
    edition = create_edition(stored_excerpt("人狼発見。", "霊媒師。", language="ja"), "zh")
    recording = record(edition, plain_story("zh"), Listener())
    assert [cue.text for cue in recording.timeline.cues if cue.seat] == ["人狼発見。", "霊媒師。"]
    assert service.texts and not any("発見" in text for text in service.texts)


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


def heard(service, text):
    """The voice that was last asked for this line."""
    return [(r["voice"], r["pitch"]) for r in service.requests if r["text"] == text][-1]


@pytest.mark.parametrize("fault", ["no_audio", "stall"])
def test_the_seat_of_a_mute_voice_gets_one_other_voice(service, monkeypatch, fault):
    if fault == "stall":
        monkeypatch.setattr("media.voices.edge.LINE_SECONDS", 1.5)
    lines = ["One.", "Two.", "Three.", "Four."]
    game, work = stored_excerpt(*lines), Listener()
    service.mute["Aria"] = fault
    assert record(game, plain_story(), work).engine == "edge"

    first, second, third, fourth = (heard(service, line) for line in lines)
    assert first == fourth and len({first, second, third}) == 3
    assert not any(name in first[0] for name in ("Aria", "Andrew"))
    assert "Ryan" in second[0] and "Sonia" in third[0]
    assert any("seat 1" in note and "AriaNeural is mute" in note for note in work.notes)


def test_a_voice_that_falls_mute_midway_leaves_none_of_its_lines(service):
    record(stored_excerpt("One.", "Two."), plain_story(), Listener())
    service.mute["Aria"] = "no_audio"
    record(stored_excerpt("One.", "Two.", "Three.", "Four."), plain_story(), Listener())
    assert heard(service, "One.") == heard(service, "Four.")
    assert service.texts.count("Two.") == 1


def test_a_mute_narrator_and_a_mute_understudy_are_both_replaced(service):
    service.mute = dict.fromkeys(["Andrew", "Guy"], "no_audio")
    work = Listener()
    assert record(stored_excerpt("One."), plain_story(), work).engine == "edge"
    assert ["the narrator" in note for note in work.notes if "mute" in note] == [True, True]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_full_table_stays_distinct_whichever_speaker_is_mute(language):
    offered = VOICES["edge"][language]
    usual = cast(offered, 13, {})
    for mute in offered:
        voices = without([mute], usual, offered)
        assert len(set(voices.values())) == 14
        for seat, voice in voices.items():
            assert voice.speakers != mute.speakers
            assert voice == usual[seat] or usual[seat].speakers == mute.speakers
    assert without(offered[1:], usual, offered) is None


def test_an_outage_in_the_middle_recasts_nobody(service):
    class Outage(Listener):
        def note(self, message):
            super().note(message)
            service.mute["Neural"] = "no_audio"

    work = Outage()
    with pytest.raises(WolfcastError, match="could not say"):
        record(stored_excerpt("One."), plain_story(), work)
    assert not any("mute" in note for note in work.notes)


def test_an_outage_that_has_just_ended_is_no_mute_voice(service):
    service.faults["One."] = ["no_audio"] * 3
    with pytest.raises(WolfcastError, match=r"could not say 'One\.'"):
        record(stored_excerpt("One."), plain_story(), Listener())


def test_a_service_with_no_voice_at_all_gives_way_to_offline_voices(service, dead_hub):
    service.mute["Neural"] = "no_audio"
    assert record(stored_excerpt("Hi."), plain_story(), Listener()).engine == "espeak"


@pytest.fixture
def proxy(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with Proxy() as proxy:
        yield proxy


@pytest.mark.parametrize(
    ("variable", "scheme"),
    [
        ("HTTPS_PROXY", "http://"),
        ("https_proxy", ""),
        ("ALL_PROXY", "http://"),
        ("HTTPS_PROXY", "socks5://"),
        ("all_proxy", "socks5h://"),
    ],
)
def test_the_service_is_reached_through_a_proxy(service, proxy, monkeypatch, variable, scheme):
    monkeypatch.setenv(variable, scheme + proxy.url("").removeprefix("://"))
    assert len(Edge("zh", [VOICE], None).speak("过。", VOICE))
    assert proxy.asked == [("127.0.0.1", service.port)] * 2

    service.refusals = 99
    with pytest.raises(VoiceUnavailable, match="HTTP 403"):
        Edge("zh", [VOICE], None)

    service.refusals, proxy.asked = 0, []
    monkeypatch.setenv("NO_PROXY", "example.org, 127.0.0.1")
    Edge("zh", [VOICE], None)
    assert not proxy.asked


@pytest.mark.parametrize("url", ["http://{}", "socks5://{}", "socks9://{}"])
def test_a_proxy_that_fails_is_named_without_its_password(proxy, monkeypatch, url):
    monkeypatch.setenv("HTTPS_PROXY", url.format(f"me:hunter2@127.0.0.1:{free_port()}"))
    with pytest.raises(VoiceUnavailable, match="the proxy in HTTPS_PROXY") as failure:
        Edge("zh", [VOICE], None)
    assert "hunter2" not in str(failure.value)
