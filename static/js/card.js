// Shows the player card that is in the address.
import { VERSION, draw, element } from "./drawing.js";

const LONGEST_LINK = 100_000;
const MOST_BYTES = 200_000;
const MOST_ENTRIES = 1000;

class Refusal extends Error {}

const oversized = () => new Refusal("This link is too large to be a Morale card.");

async function inflate(data) {
  const bytes = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
  // Fed in small pieces, so that no one piece can swell far past the limit.
  let at = 0;
  const pull = (stream) => (at < bytes.length ? stream.enqueue(bytes.slice(at, (at += 256))) : stream.close());
  const reader = new ReadableStream({ pull }).pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts = [];
  for (let size = 0, part; !(part = await reader.read()).done; parts.push(part.value)) {
    if ((size += part.value.length) > MOST_BYTES) throw oversized();
  }
  return new Blob(parts).text();
}

async function read(fragment) {
  if (!fragment) throw new Refusal("This link has no card in it. Ask for it again.");
  if (fragment.length > LONGEST_LINK) throw oversized();
  // A chat app may have taken the sentence's full stop into the link.
  const [, version, data] = fragment.match(/^(\d+)\.([\w-]*)/);
  if (version > VERSION) throw new Refusal("This card is from a newer Morale. Open Morale, update it, and try again.");
  if (!window.DecompressionStream) throw new Refusal("This browser is too old to open the card. Try a newer one.");
  const card = JSON.parse(await inflate(data));
  if (card.parts.flatMap((part) => [part, ...part.entries]).length > MOST_ENTRIES) throw oversized();
  return card;
}

async function show() {
  const card = document.getElementById("card");
  const snapshot = document.getElementById("snapshot");
  try {
    card.replaceChildren(...draw(await read(location.hash.slice(1))));
    snapshot.hidden = false;
  } catch (error) {
    const cause = error instanceof Refusal ? error.message : "This link is cut off or damaged. Ask for it again.";
    const message = element("p", "", cause);
    message.dataset.testid = "error";
    card.replaceChildren(element("h1", "title", "This card did not open"), message);
    snapshot.hidden = true;
  }
}

addEventListener("hashchange", show);
show();
