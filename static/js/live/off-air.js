// A spectator who has come early. The page loads again once there is something else to show.

const INTERVAL_MS = 2000;

async function look() {
  const response = await fetch("state/", { cache: "no-store" }).catch(() => null);
  const answer = response?.status === 404 && (await response.json().catch(() => null));
  if (response?.ok || answer?.awaited === false) location.reload();
  else setTimeout(look, INTERVAL_MS);
}

setTimeout(look, INTERVAL_MS);
