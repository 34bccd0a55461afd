// The service worker. The build puts it at the site's root, below a line that defines
// FOLDERS (each cache's name and files) and APP (the folder whose cache also holds the root's files).
// PDF is the folder of the PDF reader, whose files are stored only once they are asked for.
const ROOT = new URL("./", location.href);
// Other sites, and other copies of Morale, may share this origin. The same rule is in offline.js.
const PREFIX = `morale:${ROOT.pathname}:`;
const HOME = new Map(
  Object.entries(FOLDERS).flatMap(([folder, paths]) => paths.map((path) => [new URL(path, ROOT).href, folder])),
);

async function download(url) {
  // What the page has just fetched is not fetched again. But a page's name does not tell its version.
  // Nor does that of an icon or the manifest, so an update asks for those afresh.
  const afresh = registration.active && !url.includes(HOME.get(url) ?? PDF);
  for (const cache of afresh ? ["reload"] : ["force-cache", "reload"]) {
    const response = await fetch(url.replace(/index\.html$/, ""), { cache });
    // Some hosts answer with their front page for a file that they lack.
    const page = response.headers.get("Content-Type")?.startsWith("text/html");
    if (response.ok && (url.endsWith(".html") ? (await response.clone().text()).includes(APP) : !page)) {
      // Some hosts redirect card.html to card, and a browser refuses a redirected page from a worker.
      return response.redirected ? new Response(response.body, response) : response;
    }
  }
  throw new Error(`Cannot store ${url}`);
}

const cached = ([url, folder]) => caches.match(url, { cacheName: PREFIX + folder, ignoreVary: true });

async function store([url, folder]) {
  const cache = await caches.open(PREFIX + folder);
  if (!(await cache.match(url, { ignoreVary: true }))) await cache.put(url, await download(url));
}

// If any file fails, this worker is thrown away, and the next try fetches only what is missing.
addEventListener("install", (event) => event.waitUntil(Promise.all([...HOME].map(store))));

// A tab that has not taken the update still needs its own version's files, which the host no longer has.
// So they go only when a tab of this version is the only one, and no later version is being stored.
async function tidy(app) {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  const alone = app === APP && (await clients.matchAll()).length === 1;
  if (!alone || registration.installing || registration.waiting) return;
  await Promise.all(names.map((name) => name.slice(PREFIX.length) in FOLDERS || name === PREFIX + PDF || caches.delete(name)));
}

// Answers whether every file is stored. Another site on this origin may have emptied every cache.
async function check(app, port) {
  await tidy(app);
  if (!(await Promise.all([...HOME].map(cached))).every(Boolean)) {
    port.postMessage(false);
    await Promise.all([...HOME].map(store));
  }
  port.postMessage(true);
}

addEventListener("message", (event) => {
  if (event.data === "update") skipWaiting();
  else event.waitUntil(check(event.data.check, event.ports[0]).catch(() => {}));
});

addEventListener("activate", (event) => event.waitUntil(clients.claim()));

// Chromium keeps compiled code only beside its HTTP cache, so that copy comes first. This never asks the network.
async function compiled(url) {
  const response = await fetch(url, { cache: "only-if-cached", mode: "same-origin" }).catch(() => null);
  return response?.ok ? response : null;
}

async function answer(request, url, folder) {
  const file = [url, folder];
  // The page asks afresh for a file that would not run.
  if (request.cache === "reload" && url.includes(folder)) return fetch(request).catch(() => cached(file));
  const ready = /(asm\.wasm|asm\.mjs|core-.*\.js)$/.test(url) && (await compiled(url));
  if (ready) return ready;
  if (!HOME.has(url) && folder !== PDF) return (await cached(file)) ?? fetch(request);
  return (await cached(file)) ?? store(file).then(() => cached(file), () => fetch(request));
}

addEventListener("fetch", (event) => {
  const url = event.request.url.split(/[?#]/)[0].replace(/\/$/, "/index.html");
  const folder = HOME.get(url) ?? url.replace(ROOT.href, "").match(/^(app|library|pdf|runtime)-\w+(?=\/)/)?.[0];
  if (folder && event.request.method === "GET") event.respondWith(answer(event.request, url, folder));
});
