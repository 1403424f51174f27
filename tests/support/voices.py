"""Voices for tests: Kokoro's files, a stand-in for edge's service, and ways to hear a result."""

import asyncio
import html
import json
import os
import re
import subprocess
import threading
from contextlib import contextmanager
from functools import cache

import numpy as np
import pytest
from aiohttp import web

from games.actions.storing import store_log
from games.models import Game
from games.werewolf.rules.log import GameLog
from games.work import Work
from media.audio.ffmpeg import RATE, ffmpeg_path
from summaries.story import Line, Story
from tests.support.samples import sample


def kokoro_voices_dir():
    """A folder of Kokoro's NAME.bin files, or a skip."""
    if folder := os.environ.get("WOLFCAST_VOICES_DIR"):
        return folder
    found = subprocess.run([sample("tools/test-voices")], capture_output=True, text=True)
    if found.returncode:
        pytest.skip(f"needs Kokoro's voice files in WOLFCAST_VOICES_DIR: {found.stderr[-200:]}")
    return found.stdout.strip()


def plain_story(language="en", title="A quiet village", mvp=None):
    return Story(language=language, title=Line(text=title), summary=(), highlights=(), mvp=mvp)


class Listener(Work):
    def __init__(self):
        self.notes, self.steps = [], []

    def note(self, message):
        self.notes.append(message)

    def progress(self, done, total):
        self.steps.append((done, total))


def ffmpeg(*arguments, **options):
    command = [ffmpeg_path(), "-nostats", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, check=True, **options)


def decoded(path):
    return np.frombuffer(ffmpeg("-i", path, "-f", "f32le", "-ar", RATE, "-").stdout, "f4")


def loudness_and_peak(path):
    report = ffmpeg("-i", path, "-af", "ebur128=peak=true", "-f", "null", "-").stderr.decode()
    summary = report.rpartition("Summary")[2]
    return [float(re.search(rf"{name}:\s+(\S+)", summary)[1]) for name in ("I", "Peak")]


@cache
def _tone_mp3():
    tone = ["-f", "lavfi", "-i", "sine=220:r=24000:d=0.6"]
    return ffmpeg(*tone, "-b:a", "48k", "-write_xing", 0, "-f", "mp3", "-").stdout


class EdgeStandIn:
    """Speaks the protocol of Edge's read-aloud service, and answers every line with a tone.

    `faults` maps a text to what goes wrong at each try: "stall", "hang_up", "no_audio" or
    "nonsense". `mute` maps a part of a voice's name to what goes wrong with all its lines. The
    next `refusals` connections get a 403.
    """

    def __init__(self):
        self.faults, self.mute = {}, {}
        self.refusals = 0
        self.requests = []
        self.most_at_once = self._open = 0

    @property
    def texts(self):
        return [request["text"] for request in self.requests]

    async def handle(self, request):
        if self.refusals:
            self.refusals -= 1
            return web.Response(status=403)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        assert "Path:speech.config" in await socket.receive_str()
        ssml = await socket.receive_str()
        pattern = r"<voice name='(?P<voice>.*?)'><prosody pitch='(?P<pitch>.*?)'.*?>(?P<text>.*)</p"
        asked = re.search(pattern, ssml, re.DOTALL).groupdict()
        asked["text"] = html.unescape(asked["text"])
        self.requests.append(asked)
        self._open += 1
        self.most_at_once = max(self.most_at_once, self._open)
        await asyncio.sleep(0.01)
        self._open -= 1
        await self._answer(socket, asked["text"], asked["voice"])
        return socket

    async def _answer(self, socket, text, voice):
        async def send(path, body):
            await socket.send_str(f"X-RequestId:0\r\nPath:{path}\r\n\r\n{json.dumps(body)}")

        async def send_audio(audio):
            head = b"X-RequestId:0\r\nContent-Type:audio/mpeg\r\nPath:audio\r\n"
            await socket.send_bytes(len(head).to_bytes(2, "big") + head + audio)

        fault = self.faults[text].pop(0) if self.faults.get(text) else None
        fault = next((fault for name, fault in self.mute.items() if name in voice), fault)
        await send("turn.start", {})
        if fault == "nonsense":
            await send("turn.sideways", {})
        elif fault != "no_audio" and any(map(str.isalnum, text)):
            boundary = {"Offset": 0, "Duration": 6_000_000, "text": {"Text": text}}
            await send(
                "audio.metadata", {"Metadata": [{"Type": "SentenceBoundary", "Data": boundary}]}
            )
            await send_audio(_tone_mp3()[:2000])
            if fault == "stall":
                await socket.receive()
            if fault:
                return
            await send_audio(_tone_mp3()[2000:])
        await send("turn.end", {})


@contextmanager
def edge_stand_in(monkeypatch):
    """Serve a stand-in on loopback, and point edge-tts at it."""
    service, loop = EdgeStandIn(), asyncio.new_event_loop()
    application = web.Application()
    application.router.add_get("/", service.handle)
    runner = web.AppRunner(application, shutdown_timeout=0.1)
    loop.run_until_complete(runner.setup())
    loop.run_until_complete(web.TCPSite(runner, "127.0.0.1", 0).start())
    service.port = runner.addresses[0][1]
    url = f"ws://127.0.0.1:{service.port}/?TrustedClientToken=test"
    monkeypatch.setattr("edge_tts.communicate.WSS_URL", url)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    _tone_mp3()
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    try:
        yield service
    finally:
        asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


def excerpt(*speeches, language="en", names=("Ada", "Bo", "Cy")):
    """The shortest whole log: these speeches round a table of three, a vote, and the end."""
    day = {"round": 1, "phase": "day", "seen_by": "all"}
    events = [
        {"type": "speech", "kind": "discussion", "seat": n % 3 + 1, "step": n, "text": text}
        for n, text in enumerate(speeches)
    ]
    ballots = [{"seat": 2, "target": 1}, {"seat": 3, "target": 1}]
    events += [
        {"type": "tally", "kind": "exile", "attempt": 1, "ballots": ballots, "target": 1},
        {"type": "game_over", "winner": "village", "win_type": "wolves_out"},
    ]
    roles = ("werewolf", "seer", "villager")
    return GameLog(
        language=language,
        board={"name": "excerpt", "house_rules": True},
        players=[
            {"seat": seat, "name": name, "role": role, "model": "test"}
            for seat, (name, role) in enumerate(zip(names, roles, strict=True), 1)
        ],
        events=[{"seq": seq, **day, **event} for seq, event in enumerate(events, 1)],
    )


def stored_excerpt(*speeches, **options):
    return store_log(excerpt(*speeches, **options), Game.Origin.IMPORTED)[0]
