// The lock screen's controls (Media Session).

export function mountSession(player, title, artwork) {
  const session = navigator.mediaSession;
  if (!session) return;
  const handlers = {
    play: () => player.play(),
    pause: () => player.clock.pause(),
    seekbackward: ({ seekOffset }) => player.skip(-(seekOffset ?? 10)),
    seekforward: ({ seekOffset }) => player.skip(seekOffset ?? 10),
    seekto: ({ seekTime }) => player.seek(seekTime),
    previoustrack: () => player.stepHighlight(-1),
    nexttrack: () => player.stepHighlight(1),
  };
  for (const [action, handler] of Object.entries(handlers)) session.setActionHandler(action, handler);

  player.on("view", () => {
    // The cover bears the title, which gives the result away.
    const pictures = artwork && !player.guessing ? [{ src: artwork, type: "image/jpeg" }] : [];
    session.metadata = new MediaMetadata({ title: title(), artist: "Wolfcast", artwork: pictures });
  });
  player.on("load state seek cue", () => {
    const { time, duration, rate, playing } = player.clock;
    session.playbackState = playing ? "playing" : "paused";
    // It throws for a position past the duration, and an MP3 ends a little after its timeline.
    session.setPositionState({ duration, playbackRate: rate, position: Math.min(time, duration) });
  });
}
