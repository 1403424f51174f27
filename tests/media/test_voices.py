import sys
from importlib.util import find_spec

import numpy as np
import pytest

from games.core.errors import WolfcastError
from media.actions import record
from media.audio.ffmpeg import RATE
from media.audio.levelling import finished_clip
from media.queries import health
from media.voices.casting import VOICES, Voice, cast
from media.voices.convolution import Convolution
from media.voices.engine import VoiceUnavailable, start_engine
from media.voices.files import KOKORO_MODEL, VoiceFiles, files_of
from media.voices.onnx import english_phonemes, load_model
from tests.support.voices import (
    Listener,
    kokoro_voices_dir,
    loudness_and_peak,
    plain_story,
    stored_excerpt,
)

CASTS = [voices for languages in VOICES.values() for voices in languages.values()]
needs_misaki = pytest.mark.skipif(not find_spec("misaki"), reason="misaki needs Python < 3.13")


def started(name, language, voices, folder=""):
    try:
        return start_engine(name, language, voices, VoiceFiles(folder))
    except VoiceUnavailable as error:
        pytest.skip(f"needs the {name} voices: {error}")


def pitch_of(samples):
    """The median pitch of the loud frames, by autocorrelation."""
    frames = samples[: len(samples) // 1200 * 1200].reshape(-1, 1200)
    loud = frames[frames.std(axis=1) > frames.std()]
    correlation = np.fft.irfft(abs(np.fft.rfft(loud, 2400)) ** 2)
    return RATE / (50 + np.median(correlation[:, 50:400].argmax(axis=1)))


@pytest.mark.parametrize("offered", CASTS)
def test_thirteen_seats_have_a_voice_each_and_thirty_still_differ(offered):
    assert len({voice.name for voice in offered}) == 14
    assert len(set(cast(offered, 30, {}).values())) == 31


def test_recasting_never_makes_two_seats_sound_alike():
    offered = VOICES["piper"]["en"]
    voices = cast(offered, 13, {1: offered[2].name, 5: offered[0].name, 6: "unknown"})
    assert (voices[1], voices[5], voices[6]) == (offered[2], offered[0], offered[6])
    assert len(set(voices.values())) == 14


def test_espeak_has_every_voice_of_its_cast():
    voices = VOICES["espeak"]["en"]
    engine = started("espeak", "en", voices)
    assert len({round(pitch_of(engine.speak("I am no wolf.", voice))) for voice in voices}) > 9


def test_piper_shifts_the_pitch_of_a_voice():
    low, high = Voice(("ljspeech",), -5), Voice(("ljspeech",), 4)
    engine = started("piper", "en", [low, high])
    line = "I am no wolf, and you all know it."
    assert 1.3 < pitch_of(engine.speak(line, high)) / pitch_of(engine.speak(line, low)) < 2.2


def test_piper_gets_the_phonemes_that_its_speakers_were_trained_on(monkeypatch):
    voice, given = Voice(("john",)), []
    engine = started("piper", "en", [voice])
    monkeypatch.setattr(
        "piper.voice.PiperVoice.phonemes_to_ids", lambda _, sounds: given.extend(sounds) or [1, 2]
    )
    engine.synthesise("Last.", voice)
    assert "".join(given) != english_phonemes("Last.", "en-us")
    assert "".join(given) == english_phonemes("Last.", "en")


@pytest.mark.parametrize(
    ("language", "line"),
    [("en", "I am no wolf."), pytest.param("zh", "3号GLM是狼。", marks=needs_misaki)],
)
def test_kokoro_speaks_with_voices_from_a_folder(language, line):
    voice = VOICES["kokoro"][language][-1]
    engine = started("kokoro", language, [voice], kokoro_voices_dir())
    assert 0.7 < len(finished_clip(engine.speak(line, voice))) / 2 / RATE < 3


@pytest.mark.parametrize(
    ("taps", "dilation", "length"), [(3, 1, 1), (3, 5, 1500), (7, 3, 101), (11, 1, 2500)]
)
def test_a_convolution_by_tiles_is_the_plain_sum(taps, dilation, length):
    rng = np.random.default_rng(0)
    shapes = ((4, 4, taps), 4, (length, 4))
    weights, bias, signal = (rng.standard_normal(shape, np.float32) for shape in shapes)
    padded = np.pad(signal, ((taps // 2 * dilation,) * 2, (0, 0)))
    plain = sum(padded[tap * dilation :][:length] @ weights[..., tap].T for tap in range(taps))
    assert np.allclose(Convolution(weights, bias, dilation)(signal), plain + bias, atol=1e-4)


def test_kokoro_sounds_as_its_whole_model_does(monkeypatch):
    voice, folder = VOICES["kokoro"]["en"][0], kokoro_voices_dir()
    engine = started("kokoro", "en", [voice], folder)
    ours = engine.speak("No, wolf.", voice)
    session = load_model(VoiceFiles(folder).fetch(files_of("kokoro", [voice]))[KOKORO_MODEL])
    monkeypatch.setattr(engine, "_model", lambda inputs: session.run(None, inputs)[0].ravel())
    whole = engine.speak("No, wolf.", voice)
    ours, whole = (
        abs(np.fft.rfft(sound.reshape(-1, 600) * np.hanning(600))) for sound in (ours, whole)
    )
    assert np.linalg.norm(ours - whole) < 0.09 * np.linalg.norm(whole)


@needs_misaki
def test_mandarin_has_phonemes_for_numbers_latin_words_and_jargon():
    from media.voices.mandarin import mandarin_phonemes

    assert mandarin_phonemes("3号") == mandarin_phonemes("三号")
    assert "mˈuːnʃɑːt" in mandarin_phonemes("我信Moonshot。")
    assert mandarin_phonemes("倒牌").startswith("tau↓")


@needs_misaki
@pytest.mark.parametrize(
    ("clause", "syllables"),
    [
        ("我们得先出五号", "men dei3 xian1"),
        ("今天得出五号", "tian1 dei3 chu1"),
        ("我得出一个结论", "wo3 de2 chu1"),
        ("他得到两票", "ta1 de2 dao4"),
        ("三号得票最多", "hao4 de2 piao4"),
        ("首夜中刀的是他", "zhong4 dao1"),
        ("女巫毒中了狼", "du2 zhong4"),
        ("其中刀法最怪", "qi2 zhong1"),
        ("他一直在划水", "hua2 shui3"),
        ("这个计划水平不高", "ji4 hua4"),
    ],
)
def test_a_character_is_read_as_its_neighbours_ask(clause, syllables):
    from media.voices.mandarin import pinyin

    assert syllables in " ".join(map(" ".join, pinyin(clause))).replace("5", "")


@needs_misaki
def test_other_mandarin_has_the_phonemes_that_kokoro_was_trained_on():
    from media.voices.mandarin import ZHG2P, mandarin_phonemes

    line = "我觉得3号、12号聊得不好,有70%是狼!"
    assert mandarin_phonemes(line) == ZHG2P()(line)[0]


def test_english_falls_back_on_espeak_until_piper_is_there(home, settings, request):
    started("piper", "en", VOICES["piper"]["en"][:1])
    models = VoiceFiles("").fetch(files_of("piper", VOICES["piper"]["en"]))
    request.getfixturevalue("dead_hub")
    settings.WOLFCAST_VOICE_ENGINE = "offline"
    game, work = stored_excerpt("I am a villager."), Listener()
    assert record(game, plain_story(), work).engine == "espeak"
    assert "WOLFCAST_VOICES_DIR" in work.notes[0]
    assert work.notes[0].endswith("Falling back on espeak.")

    settings.WOLFCAST_VOICES_DIR = str(home)
    for name, path in models.items():
        (home / name).symlink_to(path)
    better = record(game, plain_story(), Listener())
    assert better.engine == "piper"
    loudness, peak = loudness_and_peak(better.audio.path)
    assert (loudness, peak < -1) == (pytest.approx(-16, abs=1), True)

    settings.WOLFCAST_VOICES_DIR = ""
    assert record(game, plain_story(), Listener()) == better


def silence_note(language="zh", story_language="zh"):
    work = Listener()
    game = stored_excerpt("你好。", language=language)
    assert record(game, plain_story(story_language), work) is None
    assert "silent" in work.notes[-1]
    return work.notes[-1]


@needs_misaki
def test_mandarin_without_voices_is_silent_and_says_what_to_copy(home, settings, dead_hub):
    settings.WOLFCAST_VOICE_ENGINE = "offline"
    assert "zf_xiaoxiao.bin" in silence_note()


def test_mandarin_without_misaki_names_the_python_it_needs(home, settings, monkeypatch):
    settings.WOLFCAST_VOICE_ENGINE = "offline"
    monkeypatch.delitem(sys.modules, "media.voices.mandarin", raising=False)
    monkeypatch.setitem(sys.modules, "misaki.zh", None)
    assert "Python 3.11 or 3.12" in silence_note()


def test_a_language_that_the_engine_lacks_is_silent(home):
    assert "espeak has no voice for 'zh'" in silence_note()
    assert "the game is in 'ja'" in silence_note("ja", "en")


def test_a_damaged_model_is_named(tmp_path):
    voice = VOICES["piper"]["en"][0]
    for file in files_of("piper", [voice]):
        (tmp_path / file.name).write_text("<html>")
    with pytest.raises(VoiceUnavailable, match=r"ljspeech-medium\.onnx\.json .* damaged"):
        start_engine("piper", "en", [voice], VoiceFiles(str(tmp_path)))


@pytest.mark.parametrize("samples", [[], [0.0] * 5000, [float("nan")] * 5000])
def test_a_clip_without_sound_is_a_failure(samples):
    with pytest.raises(WolfcastError, match="no sound"):
        finished_clip(np.array(samples))


def test_health_names_bad_settings_and_downloads_nothing(home, settings, dead_hub):
    settings.WOLFCAST_VOICE_ENGINE = "offline"
    encoder, english, _ = health()
    assert encoder[1] and english[1] and "at first use" in english[2]
    dead_hub.setblocking(False)
    with pytest.raises(BlockingIOError):
        dead_hub.accept()

    settings.WOLFCAST_VOICES_DIR = str(home / "typo")
    assert health()[1][1:] == (
        False,
        f"WOLFCAST_VOICES_DIR names {home}/typo, which is not a folder",
    )
    settings.WOLFCAST_VOICE_ENGINE = "egde"
    assert not health()[1][1]
    with pytest.raises(WolfcastError, match="must be one of: offline"):
        record(stored_excerpt("Hi."), plain_story(), Listener())


def test_the_voices_library_reports_to_nobody(wolfcast):
    wolfcast.env.pop("ORT_DISABLE_TELEMETRY", None)
    assert wolfcast.python("import os; print(os.environ['ORT_DISABLE_TELEMETRY'])").strip() == "1"
