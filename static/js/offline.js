// Registers the service worker, says whether the app works offline, and offers a new version.
import { announce, element, withdraw } from "./news.js";

const ROOT = new URL("../", import.meta.url);
const APP = import.meta.url.split("/").at(-2);

// The same rule is in sw.js.
export const cacheName = (folder) => `morale:${ROOT.pathname}:${folder}`;

function markOffline(stored) {
  document.documentElement.toggleAttribute("data-offline", stored);
  if (!stored) return document.getElementById("offline")?.remove();
  if (document.getElementById("offline")) return;
  const badge = element("span", { id: "offline", textContent: "✓", title: "Works offline" });
  badge.setAttribute("role", "img");
  badge.dataset.testid = "offline-ready";
  document.querySelector("footer").append(badge);
}

// A worker outlives its caches, so the tick waits for its word that every file is there.
function checkStored(worker) {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => markOffline(data);
  worker?.postMessage({ check: APP }, [port2]);
}

// Python fills the warning while a game is held in memory alone, where a reload would lose it.
const warning = document.getElementById("warning");
const unsaved = () => warning.hasChildNodes();
let offered = null;

function offer(worker) {
  offered = worker;
  if (!worker || unsaved()) return withdraw("update");
  const reload = () => unsaved() || location.reload();
  const update = () => {
    // Another tab may have switched already.
    if (worker.state !== "installed") return reload();
    worker.onstatechange = () => worker.state === "activated" && reload();
    worker.postMessage("update");
  };
  announce("update", "A new version is ready.", { Update: update, Later: () => offer(null) });
}

new MutationObserver(() => {
  offer(offered);
  // iOS never asks before leaving, so at least a pull on the page must not reload it.
  document.documentElement.style.overscrollBehaviorY = unsaved() ? "none" : "";
  window.onbeforeunload = unsaved() ? (event) => event.preventDefault() : null;
}).observe(warning, { childList: true });

export async function goOffline() {
  let registration;
  try {
    registration = await navigator.serviceWorker.register(new URL("sw.js", ROOT));
  } catch {
    // No service workers here: the app still works online.
  }
  if (!registration) return;
  function watch(worker) {
    const first = !registration.active;
    worker?.addEventListener("statechange", () => {
      if (worker.state === "installed" && !first) offer(worker);
      if (worker.state !== "activated") return;
      checkStored(worker);
      // Taken in another tab, whose saves this version may not be able to read.
      if (!first) offer(worker);
    });
  }
  checkStored(registration.active);
  if (registration.waiting && registration.active) offer(registration.waiting);
  watch(registration.installing ?? registration.waiting);
  registration.onupdatefound = () => watch(registration.installing);

  // An installed app may stay open for weeks, and a first download may have been cut off.
  const look = () => {
    checkStored(registration.active);
    (registration.active ? registration.update() : goOffline()).catch(() => {});
  };
  document.onvisibilitychange = () => document.hidden || look();
  window.ononline = look;
}
