"""A phone's database, reached from outside the app: to read it, to fill it, and to make it fail."""

import json

# Runs `work` on the records, over a connection of its own. Open tabs are told of the keys that it returns.
_ON_RECORDS = """async (given) => {
  const answer = (request) => new Promise((done, fail) => {
    request.onsuccess = () => done(request.result);
    request.onerror = () => fail(request.error);
  });
  const path = new URL(".", location).pathname, name = `morale:${path}`, opening = indexedDB.open(name, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("records");
  const database = await answer(opening), transaction = database.transaction("records", "readwrite");
  const committed = new Promise((done, fail) => ((transaction.oncomplete = done), (transaction.onabort = fail)));
  const store = transaction.objectStore("records");
  const tell = (keys) => committed.then(() => new Promise((heard) => {
    // Channels hear in the order that they were made, so the app's has heard before this one.
    const [speaker, listener] = [new BroadcastChannel(name), new BroadcastChannel(name)];
    listener.onmessage = () => (speaker.close(), listener.close(), heard());
    speaker.postMessage({ keys, seen: localStorage.getItem(`${path}morale:changed`) });
  }));
  const result = await (async () => { WORK })();
  await committed;
  database.close();
  return result;
}"""
_READ = """
  const [keys, values] = await Promise.all([answer(store.getAllKeys()), answer(store.getAll())]);
  return Object.fromEntries(keys.map((key, at) => [key, values[at][1]]).filter(([key]) => key !== "applied"));
"""
_PLANT = """
  const texts = JSON.parse(given);
  for (const [key, text] of Object.entries(texts)) store.put(["planted", text], key);
  localStorage.setItem(`${path}morale:changed`, Math.random());
  await tell(Object.keys(texts));
"""
_EMPTY = """
  const keys = await answer(store.getAllKeys());
  store.clear();
  await tell(keys);
"""
# While it lasts, every other transaction waits.
_HOLD = "window.holding = true; while (window.holding) await answer(store.count());"
_NO_JOURNAL = "() => !Object.keys(localStorage).some((name) => name.includes('/morale:journal.'))"
# An init script. Set `fault` to "blocked" or "full", or call `dropConnections()`.
FAULTS = """(() => {
  const failing = (owner, method, fault, name) => {
    const real = owner[method];
    owner[method] = function (...given) {
      if (window.fault === fault) throw new DOMException("Refused", name);
      return real.apply(this, given);
    };
  };
  const connections = new Set(), { transaction } = IDBDatabase.prototype;
  IDBDatabase.prototype.transaction = function (...given) {
    connections.add(this);
    return transaction.apply(this, given);
  };
  window.dropConnections = () => connections.forEach((connection) => connection.close());
  failing(IDBFactory.prototype, "open", "blocked", "SecurityError");
  failing(IDBDatabase.prototype, "transaction", "blocked", "InvalidStateError");
  failing(IDBObjectStore.prototype, "put", "full", "QuotaExceededError");
})()"""


def _script(work):
    return _ON_RECORDS.replace("WORK", work)


def records(page):
    """Every text in the database, by key."""
    return page.evaluate(_script(_READ))


def plant(page, texts):
    page.evaluate(_script(_PLANT), json.dumps(texts))


def written(page):
    """Waits until the database has every step that has been shown."""
    page.wait_for_function(_NO_JOURNAL)


def empty(page):
    written(page)
    page.evaluate(_script(_EMPTY))


def hold(page):
    """Keeps the database from answering anybody. Returns the function that lets it go."""
    page.evaluate(f"void ({_script(_HOLD)})()")
    page.wait_for_function("() => window.holding")
    return lambda: page.evaluate("window.holding = false")
