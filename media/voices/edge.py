"""edge-tts: Microsoft's online voices. Every line is sent to Microsoft."""

import asyncio
from collections.abc import Collection

import aiohttp
import edge_tts
from edge_tts.exceptions import EdgeTTSException

from games.errors import WolfcastError
from games.wording import Language
from media.audio.ffmpeg import decode_mp3
from media.audio.samples import Samples, from_pcm
from media.voices.casting import Voice
from media.voices.engine import Engine, VoiceUnavailable
from media.voices.files import VoiceFiles

LINE_SECONDS = 30.0
GREETING_SECONDS = 8.0
_GREETING = {"en": "Hello.", "zh": "你好。"}
_HERTZ_A_SEMITONE = 10


class Edge(Engine):
    cost = 0.3
    retry_waits = (1, 5, 20)  # Refusals come in waves.

    def __init__(self, language: Language, voices: Collection[Voice], files: VoiceFiles) -> None:
        # Two tries tell a service that is out of reach from one dropped connection.
        for last in (False, True):
            try:
                _request(_GREETING[language], next(iter(voices)), GREETING_SECONDS / 2)
                return
            except WolfcastError as error:
                if last:
                    raise VoiceUnavailable(
                        f"{error}; check the network, or upgrade edge-tts if it keeps refusing"
                    ) from error

    @property
    def workers(self) -> int:
        return 4  # The service turns away clients that open dozens of connections.

    def speak(self, text: str, voice: Voice) -> Samples:
        return from_pcm(decode_mp3(_request(text, voice, LINE_SECONDS)))


def _request(text: str, voice: Voice, seconds: float) -> bytes:
    # The library's own ways do not do: stream_sync() hangs after an error, and receive_timeout
    # does not end a stalled socket.
    try:
        return asyncio.run(asyncio.wait_for(_receive(text, voice), seconds))
    except TimeoutError as error:
        raise WolfcastError(f"Microsoft's service did not answer in {seconds:g} s") from error
    except aiohttp.ClientResponseError as error:
        raise WolfcastError(f"Microsoft's service refused with HTTP {error.status}") from error
    except (EdgeTTSException, aiohttp.ClientError, OSError) as error:
        raise WolfcastError(f"Microsoft's service failed ({error})") from error


async def _receive(text: str, voice: Voice) -> bytes:
    pitch = f"{round(voice.semitones * _HERTZ_A_SEMITONE):+}Hz"
    call = edge_tts.Communicate(text, voice.speakers[0], pitch=pitch)
    audio = b"".join([chunk["data"] async for chunk in call.stream() if chunk["type"] == "audio"])
    # A connection closed early looks like success; bytes are counted only when a turn ends.
    if not audio or call.state["cumulative_audio_bytes"] != len(audio):
        raise WolfcastError("Microsoft's service hung up in the middle of a line")
    return audio
