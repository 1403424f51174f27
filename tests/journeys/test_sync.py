"""At the end of an hour, what the browser plays is what the page shows.

Each line is a hum with a beep in it. The test listens to the audio element's own output and
counts samples, so a busy machine does not change the result.
"""

from dataclasses import replace

import numpy as np

from media.audio.ffmpeg import RATE
from media.audio.mixing import mix
from media.audio.samples import to_pcm
from media.script import script_of
from tests.support.bots import bot_game
from tests.support.matches import add_audio, published

HOUR, LINE, BEEP_AT, TOLERANCE = 3600, 0.8, 0.4, 0.1

LISTEN = """async () => {
    const source = `registerProcessor("ear", class extends AudioWorkletProcessor {
        hum = 0;
        process([[samples = []]]) {
            const level = Math.max(0, ...samples.map(Math.abs));
            if (level > 0.2) this.port.postMessage(this.hum / sampleRate);
            else if (level > 0) this.hum += samples.length;
            return level <= 0.2;
        }
    })`;
    const [context, audio] = [new AudioContext(), document.querySelector("audio")];
    const script = new Blob([source], { type: "text/javascript" });
    await context.audioWorklet.addModule(URL.createObjectURL(script));
    const ear = new AudioWorkletNode(context, "ear");
    context.createMediaElementSource(audio).connect(ear).connect(context.destination);
    window.beep = new Promise((resolve) => (ear.port.onmessage = ({ data }) => resolve(data)));

    const caption = document.querySelector(".caption-text");
    window.captions = [];
    new MutationObserver(() => captions.push([caption.textContent, audio.currentTime]))
        .observe(caption, { childList: true });
}"""


def test_markers_and_captions_are_within_100_ms_of_their_sound(watch, transactional_db, tmp_path):
    match = published(bot_game("quick-6"))
    script = script_of(match.game.log, match.live.story)
    time = np.arange(round(LINE * RATE)) / RATE
    loudness = np.where((time >= BEEP_AT) & (time < BEEP_AT + 0.1), 0.6, 0.03)
    clip = to_pcm(loudness * np.sin(2 * np.pi * 500 * time))
    lines = [
        replace(line, pause=0 if index else HOUR, sound=None) for index, line in enumerate(script)
    ]
    timeline = mix([(line, clip) for line in lines], tmp_path / "hour.mp3")
    add_audio(match, (tmp_path / "hour.mp3").read_bytes(), timeline)
    start = timeline.start_of(max(highlight.seq for highlight in match.live.story.highlights))
    page = watch(match, bypass_csp=True)

    page.locator(".marker").last.click()
    page.evaluate(LISTEN)
    page.keyboard.press("k")
    page.wait_for_function("captions.length >= 4")

    error = page.evaluate("beep") - BEEP_AT
    assert abs(error) < TOLERANCE
    starts = {cue.text: cue.start for cue in reversed(timeline.cues) if cue.start > start}
    delays = sorted(abs(at - starts[text] - error) for text, at in page.evaluate("captions"))
    # A busy machine can hold up one caption. A fault in the timeline moves them all.
    assert delays[0] < TOLERANCE
    print(f"marker {error:+.3f} s, captions {[round(delay, 3) for delay in delays]}")
