// The clipboard, the share sheet, files, QR codes and the way to the players' window.
import { keepAwake } from "./awake.js";
import "./chosen.js";
import { RUNTIME } from "./files.js";
import { tell } from "./news.js";

const { local } = window;

async function write(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Over plain http there is only the old way, which copies a selection once Python has painted it.
    await null;
    document.querySelector("dialog[open] [readonly]")?.select();
    // The selection may be some other text or none, and the command reports success all the same.
    let written = false;
    document.oncopy = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
      written = true;
    };
    const allowed = document.execCommand("copy");
    document.oncopy = null;
    return allowed && written;
  }
}

const copy = async (text) => window.morale.send("copied", "", (await write(text)) ? "1" : "");

async function share(url) {
  try {
    await navigator.share({ url });
  } catch ({ name }) {
    // The sheet was closed, or is still open from the last tap. Anything else is a refusal.
    if (!["AbortError", "InvalidStateError"].includes(name)) await copy(url);
  }
}

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

if (navigator.vendor.startsWith("Apple") && !navigator.standalone) document.documentElement.dataset.safari = "";

// Once, with the first thing that is saved. The home goes on saying it.
function warnOfSafari() {
  if (!("safari" in document.documentElement.dataset) || local.get("safari")) return;
  local.set("safari", "told");
  tell("safari", "Safari erases saves after a week away. See how to keep them, under Play.");
}

// Copies of Morale may share an origin, so the name has the site's path. The same name is in table.js.
const table = new BroadcastChannel(`morale:${local.path}:table`);
const tab = Math.random().toString(36).slice(2);
const FRONT = "front";
let feeding;
// Nothing more is loaded until a window speaks.
table.onmessage = ({ data }) => {
  if (data.window) feeding ??= import("./feed.js").then(({ feed }) => feed(table, tab, FRONT));
  feeding?.then((hear) => hear(data), () => (feeding = null));
};
table.postMessage({ hello: tab });
// A first window follows the tab that was left for it.
addEventListener("blur", () => feeding || local.set(FRONT, tab));

function openWindow() {
  local.set(FRONT, tab);
  open(new URL("../table.html", import.meta.url), "_blank", "popup,noopener,width=960,height=540");
}

let persisting;

Object.assign(window.morale, {
  copy: (text) => void copy(text),
  share: (url) => void share(url),
  download,
  load: (name) =>
    void fetch(new URL(`${name}.json`, import.meta.url))
      .then((response) => (response.ok ? response.text() : ""))
      .catch(() => "")
      .then((text) => window.morale.send(name, "", text)),
  persist() {
    persisting ??= navigator.storage?.persist?.().catch(() => {});
    warnOfSafari();
  },
  keepAwake,
  openWindow,
});

customElements.define(
  "qr-code",
  class extends HTMLElement {
    static observedAttributes = ["text"];
    #picture = this.attachShadow({ mode: "open" });

    async attributeChangedCallback() {
      const { renderSVG } = await import(`${RUNTIME}uqr.js`).catch(() => ({}));
      if (!renderSVG) return this.#picture.replaceChildren("The QR code could not be fetched. Use the link.");
      this.#picture.innerHTML = renderSVG(this.getAttribute("text"), { border: 4, boostEcc: true });
      this.#picture.firstChild.setAttribute("shape-rendering", "crispEdges");
    }
  },
);
