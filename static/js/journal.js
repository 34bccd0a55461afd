// The database answers a moment after a tap has been shown. Until it does, the tap waits in localStorage, which is
// written at once. If the tab is killed in between, the next start finds it there.
const { local } = window;
const PREFIX = "journal.";

export function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

// Says whether it is kept.
export function keepJournal(tab, batches) {
  if (batches.length) return local.set(PREFIX + tab, JSON.stringify(batches));
  local.remove(PREFIX + tab);
  return true;
}

export const stampOf = (batch) => `${batch.tab}.${batch.number}`;

// A damaged journal would otherwise stop every later start.
function readJournal(name) {
  const whole = (batch) => batch?.tab && batch.number && batch.writes && batch.expected;
  return attempt(() => JSON.parse(local.get(name)).filter(whole)) ?? [];
}

// This tab's `own` batches, and then those that other tabs have not yet stored. They are all this tab's to store now.
export function adoptJournals(tab, own) {
  const another = (name) => name.startsWith(PREFIX) && name !== PREFIX + tab;
  const names = local.names().filter(another).sort();
  const byStamp = new Map([...own, ...names.flatMap(readJournal)].map((batch) => [stampOf(batch), batch]));
  const batches = [...byStamp.values()];
  if (keepJournal(tab, batches)) names.forEach((name) => local.remove(name));
  return batches;
}
