// The database answers a moment after a tap has been shown. Until it does, the tap waits in localStorage, which is
// written at once. If the tab is killed in between, the next start finds it there.
export function attempt(action) {
  try {
    return action();
  } catch {
    return null; // Blocked or full.
  }
}

export const local = {
  get: (name) => attempt(() => localStorage.getItem(name)),
  set: (name, text) => attempt(() => (localStorage.setItem(name, text), true)),
  remove: (name) => attempt(() => localStorage.removeItem(name)),
};

// No colon follows ours, since an earlier release would take that for a record.
const prefix = (database) => `morale:journal.${encodeURIComponent(database)}.`;

// Says whether it is kept.
export function keepJournal(database, tab, batches) {
  if (batches.length) return local.set(prefix(database) + tab, JSON.stringify(batches));
  local.remove(prefix(database) + tab);
  return true;
}

export const stampOf = (batch) => `${batch.tab}.${batch.number}`;

// A damaged journal would otherwise stop every later start.
function readJournal(name) {
  const whole = (batch) => batch?.tab && batch.number && batch.writes && batch.expected;
  return attempt(() => JSON.parse(local.get(name)).filter(whole)) ?? [];
}

// This tab's `own` batches, and then those that other tabs have not yet stored. They are all this tab's to store now.
export function adoptJournals(database, tab, own) {
  const another = (name) => name.startsWith(prefix(database)) && name !== prefix(database) + tab;
  const names = (attempt(() => Object.keys(localStorage)) ?? []).filter(another).sort();
  const byStamp = new Map([...own, ...names.flatMap(readJournal)].map((batch) => [stampOf(batch), batch]));
  const batches = [...byStamp.values()];
  if (keepJournal(database, tab, batches)) names.forEach(local.remove);
  return batches;
}
