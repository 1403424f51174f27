// Plays one event, or one voice, out of the match's audio.

const audio = document.body.appendChild(new Audio());
let playing = null;

function stop() {
  audio.pause();
  playing?.button.setAttribute("aria-pressed", "false");
  playing = null;
}

function spanOf(button, sound) {
  if (button.dataset.seat) return sound.seats[button.dataset.seat];
  const seq = button.dataset.seq ?? button.closest(".line").querySelector("[name$=-seq]").value;
  // An event that nobody tells is heard in the next one.
  return sound.events[Object.keys(sound.events).find((told) => Number(told) >= Number(seq))];
}

export function hear(button) {
  const again = playing?.button === button;
  stop();
  const sound = JSON.parse(document.querySelector("#sound script").textContent);
  const span = spanOf(button, sound);
  if (again || !span) return;
  if (audio.getAttribute("src") !== sound.url) audio.src = sound.url;
  playing = { button, end: span[1] };
  button.setAttribute("aria-pressed", "true");
  audio.currentTime = span[0];
  audio.play().catch(() => playing?.button === button && stop());
}

audio.addEventListener("timeupdate", () => {
  if (playing && audio.currentTime >= playing.end) stop();
});
