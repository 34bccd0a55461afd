// Starts PyScript, and says so when that fails.
import { parts, storing } from "./downloads.js";
import { RUNTIME } from "./files.js";
import { Idiomorph } from "./morph.js";
import { restored, started } from "./interpreter.js";
import { tell } from "./news.js";
import { goOffline } from "./offline.js";
import "./database.js";
import "./device.js";
import "./wide.js";

const { fail, tooOld, whenFailed } = window.loading;
const { early } = window;
window.morale.morph = Idiomorph.morph;
const SNAPSHOT_AFTER_MS = 4000;
const SNAPSHOT_PATIENCE_MS = 20_000;
// A snapshot is made only where saves are far from short of room.
const LEAST_ROOM = 200e6;

// PyScript opens IndexedDB for a package cache that we do not use, and stops if storage is blocked.
// So its database is always empty. Even to ask for the `real` one can throw.
function withoutPackageCache(real) {
  const answer = (result) => {
    const request = { result };
    queueMicrotask(() => request.onsuccess({ target: request }));
    return request;
  };
  const store = { getAllKeys: () => answer([]) };
  const empty = { transaction: () => ({ objectStore: () => store }), close() {} };
  const open = (name, version) => (name.startsWith("IDBMap") ? answer(empty) : real().open(name, version));
  const bound = (value) => (typeof value === "function" ? value.bind(real()) : value);
  return new Proxy({}, { get: (_, member) => (member === "open" ? open : bound(real()[member])) });
}

const ready = () => "ready" in document.documentElement.dataset;

async function boot() {
  const { get, value } = Object.getOwnPropertyDescriptor(window, "indexedDB") ?? {};
  const real = () => (get ? get.call(window) : value);
  Object.defineProperty(window, "indexedDB", { value: withoutPackageCache(real), configurable: true });
  const done = new Promise((resolve, reject) => {
    addEventListener("py:done", resolve, true);
    addEventListener("unhandledrejection", ({ reason }) => reject(reason));
  });
  started.then(() => restored && setTimeout(() => ready() || startPlainly(), SNAPSHOT_PATIENCE_MS), () => {});
  await Promise.all([import(`${RUNTIME}core.js`), started, done]);
  if (!window.morale.attached) throw new Error("Python stopped early");
  if (tooOld) tell("browser", `${tooOld} What you choose may not show.`);
  await Promise.all(storing);
}

async function makeSnapshot() {
  const { quota, usage } = await navigator.storage.estimate();
  if (!navigator.serviceWorker.controller || quota - usage < LEAST_ROOM || !early.wanted()) return;
  const worker = new Worker(new URL("snapshot.js", import.meta.url), { type: "module" });
  try {
    // Counted first, in case making it is what ends this tab.
    early.attempt();
    const loaded = { wasm: await parts.wasm, library: await parts.library, package: await parts.package };
    worker.postMessage({ parts: loaded, device: early.device });
    const { data } = await new Promise((done) => (worker.onmessage = worker.onerror = done));
    if (data) await early.keep(data);
  } finally {
    worker.terminate();
  }
}

// The record says that this snapshot has failed, so the next start is a plain one.
function startPlainly() {
  window.morale.keepInput();
  location.reload();
}

function afterStart() {
  if (restored) early.answered();
  else setTimeout(() => makeSnapshot().catch(() => {}), SNAPSHOT_AFTER_MS);
}

// After a failure too: the way out of a broken version is the next one.
const booted = boot().then(afterStart, (error) => (restored ? startPlainly() : fail(error)));
Promise.race([booted, new Promise(whenFailed)]).then(goOffline);
