// The players' window. It shows the card that a referee's page (feed.js) sends, and knows nothing else.
import { VERSION, draw } from "./drawing.js";
import { bePresent, whenGone } from "./presence.js";

// The same name is in device.js.
const channel = new BroadcastChannel(`morale:${new URL("../", import.meta.url).pathname}:table`);
const id = Math.random().toString(36).slice(2);
const [stage, card, rest, status, enlarge] = ["stage", "card", "rest", "status", "enlarge"].map((name) => document.getElementById(name));
const SMALLEST_PX = 14;
let referee = null;
let showing = "";
// Each size that is tried costs a layout. So a card keeps the size that last fitted one with as many rows.
const sizes = new Map();
let shape = "";

function fits(size) {
  card.style.fontSize = `${size}px`;
  return card.offsetHeight <= stage.clientHeight && card.scrollWidth <= card.clientWidth;
}

// The largest type in which the whole card fits. If none does, the page scrolls.
function fit() {
  card.classList.remove("overfull");
  if (sizes.has(shape) && fits(sizes.get(shape))) return;
  let [low, high] = [SMALLEST_PX, Math.floor(Math.min(innerWidth / 13, innerHeight / 12))];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    [low, high] = fits(middle) ? [middle, high] : [low, middle - 1];
  }
  card.classList.toggle("overfull", !fits(low));
  if (low > SMALLEST_PX) sizes.set(shape, low);
}

const fitAfresh = () => (sizes.clear(), card.hidden || fit());

function show(message) {
  showing = message;
  const { version, card: sent } = JSON.parse(message);
  const shown = version <= VERSION && sent;
  status.textContent = version > VERSION ? "Morale has been updated. Reload this window." : "";
  card.replaceChildren(...(shown ? draw(shown) : []));
  card.hidden = !shown;
  rest.hidden = Boolean(shown);
  if (!shown) return;
  shape = `${shown.title} ${shown.parts.map(({ entries }) => entries.length)}`;
  fit();
}

function gone(other) {
  if (other !== referee) return;
  referee = null;
  channel.postMessage({ orphaned: true });
  status.textContent = "The referee’s page is gone. This picks up again when it is back.";
}

function hear({ data }) {
  if (data.hello) channel.postMessage({ window: id, to: data.hello, following: Boolean(referee), showing });
  if (data.gone) gone(data.gone);
  if (!data.referee) return;
  if (data.referee !== referee) whenGone(channel, (referee = data.referee), gone);
  show(data.message);
}

// The browser takes the lock back when the page is hidden, and WebKit grants one only after a tap.
let awake = false;
async function keepAwake() {
  if (awake || document.hidden || !navigator.wakeLock) return;
  awake = true;
  try {
    (await navigator.wakeLock.request("screen")).onrelease = () => (awake = false);
  } catch {
    awake = false;
  }
}

for (const type of ["visibilitychange", "click"]) document.addEventListener(type, keepAwake);
channel.addEventListener("message", keepAwake);
keepAwake();
new ResizeObserver(fitAfresh).observe(stage);
document.fonts.addEventListener("loadingdone", fitAfresh);
enlarge.hidden = !document.fullscreenEnabled;
enlarge.onclick = () => document.documentElement.requestFullscreen().catch(() => {});

bePresent(channel, id).then(() => {
  channel.onmessage = hear;
  channel.postMessage({ window: id });
  addEventListener("pageshow", ({ persisted }) => persisted && channel.postMessage({ window: id }));
});
