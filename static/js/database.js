// The database: texts by key, in IndexedDB. Python's half is morale/store/records/database.py.
// Each value is [stamp, text], where the stamp names the batch that wrote it. A batch is one tap's writes. It is
// turned away if a record no longer has the stamp that this tab last saw, so that two tabs never overwrite each other.
import { openDB } from "./idb.js";
import { adoptJournals, attempt, keepJournal, stampOf } from "./journal.js";

const { local } = window;
// Two copies of Morale may share an origin.
const NAME = `morale:${local.path}`;
const STORE = "records";
// For each of the latest tabs, the number of its last batch. So a batch that two tabs hold is written once.
const APPLIED = "applied";
const MOST_TABS = 100;
const ALWAYS = ["campaign:*", "creature:*", "game:*", "bin/*", "taken-in"];
const PATIENCE_MS = 4000;
const TICK_MS = 200;
const RETRY_MS = 3000;

const tab = `t${Date.now().toString(36)}${Math.random().toString(36).slice(2, 6)}`;
// A browser that blocks storage may refuse this too.
const channel = attempt(() => new BroadcastChannel(NAME));
const stamps = new Map();
let pending = adoptJournals(tab, []);
let count = 0;
let connection = null;
let trouble = "";
// Python was told that there is nothing where we could not look.
let guessed = false;
let seen = local.get("changed");
let retry;

// What Python is to be told, until it is there to be told.
let untold = [];
const tell = (action, value) => (untold ? untold.push([action, "", value]) : window.morale.send(action, "", value));

let chain = Promise.resolve();
const inTurn = (job) => void (chain = chain.then(job).catch(console.error));

function connect() {
  const upgrade = (db) => db.createObjectStore(STORE);
  const opening = openDB(NAME, 1, { upgrade, blocking: disconnect, terminated: disconnect });
  return new Promise((done, fail) => {
    // Counted in ticks, so that the seconds in which Python holds the page are not held against the database.
    let ticks = PATIENCE_MS / TICK_MS;
    const clock = setInterval(() => {
      if (--ticks) return;
      clearInterval(clock);
      fail(new DOMException("No answer", "TimeoutError"));
    }, TICK_MS);
    opening.then((db) => (ticks ? done(db) : db.close()), fail).finally(() => clearInterval(clock));
  });
}

function disconnect() {
  connection?.close();
  connection = null;
}

// Safari drops the connection of a page in the background, so a failure is tried once more on a new one.
async function transact(mode, work, again = true) {
  let transaction;
  try {
    connection ??= await connect();
    transaction = connection.transaction(STORE, mode);
    const [result] = await Promise.all([work(transaction.store), transaction.done]);
    return result;
  } catch (thrown) {
    // A request says only that it was aborted. The transaction says why.
    const error = transaction?.error ?? thrown;
    attempt(() => transaction.abort());
    disconnect();
    if (again && error?.name !== "QuotaExceededError" && error?.name !== "TimeoutError") return transact(mode, work, false);
    throw error;
  }
}

function report(error) {
  const full = error?.name === "QuotaExceededError";
  const now = error ? `This browser's storage is ${full ? "full" : "blocked"}.` : "";
  if (now !== trouble) tell("stored", (trouble = now));
  clearTimeout(retry);
  if (error) retry = setTimeout(() => inTurn(flush), RETRY_MS);
}

// With no keys, anything may have changed.
function forget(keys = null) {
  const held = new Set(pending.flatMap((batch) => Object.keys(batch.writes)));
  for (const key of keys ?? [...stamps.keys()]) if (!held.has(key)) stamps.delete(key);
  tell("stale", JSON.stringify(keys));
}

async function fits(store, { expected }) {
  const found = await Promise.all(Object.keys(expected).map((key) => store.get(key)));
  return Object.values(expected).every((stamp, at) => stamp === (found[at]?.[0] ?? ""));
}

// Returns those that were turned away.
async function writeAll(store, batches) {
  const applied = (await store.get(APPLIED)) ?? {};
  const refused = [];
  for (const batch of batches) {
    if (batch.number <= applied[batch.tab]) continue;
    delete applied[batch.tab];
    applied[batch.tab] = batch.number;
    if (!(await fits(store, batch))) refused.push(batch);
    else {
      const write = async ([key, text]) => (text === null ? store.delete(key) : store.put([stampOf(batch), text], key));
      await Promise.all(Object.entries(batch.writes).map(write));
    }
  }
  await store.put(Object.fromEntries(Object.entries(applied).slice(-MOST_TABS)), APPLIED);
  return refused;
}

async function flush() {
  const batches = [...pending];
  if (!batches.length && !trouble) return;
  let refused;
  try {
    refused = await transact("readwrite", (store) => writeAll(store, batches));
  } catch (error) {
    return report(error);
  }
  pending = pending.slice(batches.length);
  keepJournal(tab, pending);
  report(null);
  channel?.postMessage({ keys: batches.flatMap((batch) => Object.keys(batch.writes)), seen });
  if (refused.length || guessed) forget();
  if (refused.length) tell("conflict", JSON.stringify(refused.map((batch) => batch.writes)));
  guessed = false;
}

async function lookUp(store, query) {
  if (!query.endsWith("*")) return [[query, await store.get(query)]];
  const range = IDBKeyRange.bound(query.slice(0, -1), `${query.slice(0, -1)}\uffff`);
  const [keys, values] = await Promise.all([store.getAllKeys(range), store.getAll(range)]);
  return keys.map((key, at) => [key, values[at]]);
}

// By query, the texts that it finds by key, as they will be once what is pending has been written.
async function read(queries) {
  const found = await transact("readonly", (store) => Promise.all(queries.map((query) => lookUp(store, query)))).catch(
    (error) => ((guessed = true), report(error), []),
  );
  const answer = (query, at) => {
    const values = new Map(found[at]);
    for (const batch of pending) {
      for (const [key, text] of Object.entries(batch.writes)) {
        const asked = query.endsWith("*") ? key.startsWith(query.slice(0, -1)) : key === query;
        if (asked) values.set(key, text === null ? undefined : [stampOf(batch), text]);
      }
    }
    for (const [key, value] of values) stamps.set(key, value?.[0] ?? "");
    return [query, Object.fromEntries([...values].filter(([, value]) => value).map(([key, value]) => [key, value[1]]))];
  };
  return JSON.stringify(Object.fromEntries(queries.map(answer)));
}

function write(writes) {
  const batch = { tab, number: ++count, writes, expected: {} };
  for (const [key, text] of Object.entries(writes)) {
    // A record may be removed unread. One that is written unread is taken to be new.
    if (text !== null || stamps.has(key)) batch.expected[key] = stamps.get(key) ?? "";
    stamps.set(key, text === null ? "" : stampOf(batch));
  }
  pending.push(batch);
  keepJournal(tab, pending);
  if (local.get("changed") === seen) seen = stampOf(batch);
  local.set("changed", stampOf(batch));
  inTurn(flush);
}

// Another copy that has been used here has left a service worker or a cache. Plain http has neither.
async function isOnlyCopy() {
  const workers = (await navigator.serviceWorker?.getRegistrations()) ?? [];
  const stored = (await window.caches?.keys()) ?? [];
  const ownWorker = ({ scope }) => new URL(scope).pathname === local.path;
  return workers.every(ownWorker) && stored.every((name) => !name.startsWith("morale:") || name.startsWith(`${NAME}:`));
}

// What an earlier release stored goes only if no other copy may need it, and the database has given the same text back.
async function releaseOld(names) {
  if (!(await isOnlyCopy())) return;
  const copies = await transact("readonly", (store) => Promise.all(names.map((name) => store.get(`old/${name}`))));
  names.forEach((name, at) => copies[at]?.[1] === localStorage.getItem(name) && localStorage.removeItem(name));
}

if (channel) channel.onmessage = ({ data }) => inTurn(() => ((seen = data.seen), data.keys.length && forget(data.keys)));

// iOS has no `beforeunload`, so a page cannot ask to stay. What storage has refused is tried once more as it goes.
function lastTry() {
  if (!pending.length) return;
  keepJournal(tab, pending);
  inTurn(flush);
}
addEventListener("pagehide", lastTry);

// A page that was frozen has heard nothing, and another tab may have been killed with a step in its journal.
function catchUp() {
  if (document.hidden) return lastTry();
  inTurn(() => {
    const own = pending.length;
    pending = adoptJournals(tab, pending);
    if (pending.length > own) forget(pending.slice(own).flatMap((batch) => Object.keys(batch.writes)));
    return flush();
  });
  if (local.get("changed") !== seen) inTurn(() => ((seen = local.get("changed")), forget()));
}
document.addEventListener("visibilitychange", catchUp);
addEventListener("pageshow", catchUp);

// While Python starts, what the last screen read is fetched for it.
inTurn(flush);
inTurn(async () => {
  const rows = await read([...new Set([...ALWAYS, ...window.left.wanted()])]);
  untold?.push(["rows", "", rows]);
});

Object.assign(window.morale, {
  read(queries) {
    document.documentElement.dataset.busy = "";
    inTurn(async () => {
      const rows = await read(JSON.parse(queries));
      delete document.documentElement.dataset.busy;
      tell("rows", rows);
    });
  },
  write: (writes) => write(JSON.parse(writes)),
  releaseOld: (names) => inTurn(() => releaseOld(JSON.parse(names)).catch(() => {})),
  takeUntold() {
    const events = untold;
    untold = null;
    return events;
  },
});
