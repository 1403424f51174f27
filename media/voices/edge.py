"""edge-tts: Microsoft's online voices. Every line is sent to Microsoft."""

import asyncio
from collections.abc import Collection, Sequence
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
import edge_tts
from aiohttp_socks import ProxyConnectionError, ProxyConnector, ProxyError, ProxyTimeoutError
from edge_tts.exceptions import EdgeTTSException, NoAudioReceived

from games.core.errors import WolfcastError
from games.core.languages import Language
from media.audio.ffmpeg import decode_mp3
from media.audio.samples import Samples, from_pcm
from media.voices.casting import VOICES, Voice
from media.voices.engine import Engine, VoiceUnavailable
from media.voices.files import VoiceFiles
from media.word_files import SPEECH

LINE_SECONDS = 30.0
GREETING_SECONDS = 8.0
_HERTZ_A_SEMITONE = 10
_PROXY_ERRORS = (
    *(ProxyError, ProxyConnectionError, ProxyTimeoutError),
    *(aiohttp.ClientProxyConnectionError, aiohttp.ClientHttpProxyError, aiohttp.InvalidURL),
)


class _NoAudio(WolfcastError):
    code = "voice_service"


class _NoAnswer(WolfcastError):
    code = "voice_service"


class Edge(Engine):
    cost = 0.3
    retry_waits = (1, 5, 20)  # Refusals come in waves.

    def __init__(self, language: Language, voices: Collection[Voice], files: VoiceFiles) -> None:
        speakers = dict.fromkeys(voice.speakers for voice in (*voices, *VOICES["edge"][language]))
        self._speakers = [Voice(names) for names in speakers]
        if error := _none_says(
            SPEECH.say("greeting", language), self._speakers, GREETING_SECONDS / 2
        ):
            raise VoiceUnavailable(
                f"{error}; check the network, or upgrade edge-tts if it keeps refusing"
            ) from error

    @property
    def workers(self) -> int:
        return 4  # The service turns away clients that open dozens of connections.

    def speak(self, text: str, voice: Voice) -> Samples:
        return from_pcm(decode_mp3(_request(text, voice, LINE_SECONDS)))

    def is_mute(self, text: str, voice: Voice, error: Exception) -> bool:
        """True if another voice says the line and this one then fails again: so it is no outage."""
        others = [other for other in self._speakers if other.speakers != voice.speakers]
        return (
            isinstance(error, _NoAudio | _NoAnswer)
            and not _none_says(text, others, LINE_SECONDS)
            and isinstance(_none_says(text, [voice], LINE_SECONDS), _NoAudio | _NoAnswer)
        )


def _none_says(text: str, voices: Sequence[Voice], seconds: float) -> WolfcastError | None:
    """Asks the voices in turn until one speaks. If none does, gives the last error."""
    errors = []
    for voice in voices:
        try:
            _request(text, voice, seconds)
            return None
        except WolfcastError as error:
            errors.append(error)
        # Two tell a service that is out of reach from one dropped connection.
        if sum(not isinstance(error, _NoAudio) for error in errors) == 2:
            break
    return errors[-1]


def _request(text: str, voice: Voice, seconds: float) -> bytes:
    # The library's own ways do not do: stream_sync() hangs after an error, and receive_timeout
    # does not end a stalled socket.
    try:
        return asyncio.run(asyncio.wait_for(_receive(text, voice), seconds))
    except _PROXY_ERRORS as error:
        # Not the error's own words, which may quote the proxy's password.
        raise WolfcastError(
            f"the proxy in HTTPS_PROXY or ALL_PROXY failed ({type(error).__name__})"
        ) from None
    except TimeoutError as error:
        raise _NoAnswer(f"Microsoft's service did not answer in {seconds:g} s") from error
    except aiohttp.ClientResponseError as error:
        raise WolfcastError(
            f"Microsoft's service refused with HTTP {error.status}", "voice_service"
        ) from error
    except (EdgeTTSException, aiohttp.ClientError, OSError) as error:
        kind = _NoAudio if isinstance(error, NoAudioReceived) else WolfcastError
        raise kind(f"Microsoft's service failed ({error})", "voice_service") from error


async def _receive(text: str, voice: Voice) -> bytes:
    pitch = f"{round(voice.semitones * _HERTZ_A_SEMITONE):+}Hz"
    call = edge_tts.Communicate(text, voice.speakers[0], pitch=pitch, **_route())
    try:
        chunks = [chunk async for chunk in call.stream()]
    except RuntimeError as error:
        # After a 403 the library tries again, with a SOCKS connector that it has closed.
        if isinstance(error.__context__, aiohttp.ClientResponseError):
            raise error.__context__ from None
        raise
    audio = b"".join(chunk["data"] for chunk in chunks if chunk["type"] == "audio")
    # A connection closed early looks like success; bytes are counted only when a turn ends.
    if not audio or call.state["cumulative_audio_bytes"] != len(audio):
        raise WolfcastError("Microsoft's service hung up in the middle of a line", "voice_service")
    return audio


def _route() -> dict[str, Any]:
    """Through the proxy for HTTPS, if any. For a WebSocket, aiohttp reads only WSS_PROXY."""
    proxies = getproxies()
    proxy = proxies.get("wss") or proxies.get("https") or proxies.get("all")
    host = urlsplit(edge_tts.communicate.WSS_URL).netloc  # type: ignore[attr-defined]
    if not proxy or proxy_bypass(host):
        return {}
    if not proxy.startswith("socks"):
        return {"proxy": proxy if "://" in proxy else f"http://{proxy}"}
    try:
        # The proxy looks the name up: whoever needs one often cannot.
        url = proxy.replace("socks5h://", "socks5://")
        return {"connector": ProxyConnector.from_url(url, rdns=True)}
    except ValueError as error:
        raise aiohttp.InvalidURL(proxy) from error
