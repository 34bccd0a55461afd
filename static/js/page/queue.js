// The way to Python. Until it answers, one queue holds every tap, edit and navigation, in order.
import { root } from "./elements.js";
import { withGuardPaused } from "./guard.js";

const QUEUE_KEY = `morale:queue.${location.pathname}`;
let python = null;
// A visit is an `address` and the `events` made on it. On a kept screen, `kept` has that screen's `html` and
// `version`, and the events that `reopen` what was open on it.
let visits = takeStoredVisits();
// What the other scripts have to say. It is made on no screen, and a reload says it again.
const reports = [];

function takeStoredVisits() {
  try {
    const stored = JSON.parse(sessionStorage.getItem(QUEUE_KEY));
    sessionStorage.removeItem(QUEUE_KEY);
    return stored.filter(({ address, events }) => typeof address === "string" && events.every(Array.isArray));
  } catch {
    return [];
  }
}

// For the start that follows a reload. Says whether they are kept.
export function storeVisits() {
  try {
    if ("ready" in root.dataset) sessionStorage.removeItem(QUEUE_KEY);
    else sessionStorage.setItem(QUEUE_KEY, JSON.stringify(visits));
    return true;
  } catch {
    return false;
  }
}
addEventListener("pagehide", storeVisits);

export const attached = () => Boolean(python);
export const waitingHere = () => visits.at(-1).events;
export const waitingElsewhere = () => visits.length > 1;

export function send(action, arg = "", value = "") {
  if (python) withGuardPaused(() => python(JSON.stringify([[action, arg, value]])));
  else waitingHere().push([action, arg, value]);
}

export function report(action, arg = "", value = "") {
  if (python) send(action, arg, value);
  else reports.push([action, arg, value]);
}

export const sendIdle = () => python(JSON.stringify([["idle", "", ""]]));

// A visit on which nothing was done is not worth opening. One that a reload cut short goes on.
export function beginVisit(address, kept) {
  visits = visits.filter(({ events }) => events.length);
  const last = visits.at(-1);
  const goesOn = last?.address === address && last.kept?.version === kept?.version;
  if (!goesOn) visits.push({ address, kept, events: [] });
}

// The screen would have changed by now. A pip would be dead, and a row that was asked to open would be open.
export function isAskedAlready(control) {
  const same = ([action, arg] = []) => action === control.dataset.do && arg === (control.dataset.arg ?? "");
  if (control.matches("[aria-expanded]")) return same(waitingHere().at(-1));
  const here = visits.filter(({ address }) => address === visits.at(-1).address);
  return control.matches(".pip") && here.some(({ events }) => events.some(same));
}

function eventsOf({ address, kept, events }) {
  // Something has been saved since that screen was kept, so Python is to see whether it still looks the same.
  const doubted = kept && events.length && kept.version !== window.left.version();
  const check = doubted ? [["kept_screen", "", kept.html]] : [];
  return [["address", "", address], ...(kept?.reopen ?? []), ...check, ...events];
}

// The database's `news` comes last, or opening the address would wipe it from the screen.
export function attach(handler, news) {
  python = handler;
  const early = visits.flatMap(eventsOf).map((event) => [...event, true]);
  python(JSON.stringify([...early, ...reports, ...news]));
}
