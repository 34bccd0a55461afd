// The history. While a sheet, a game list or anything marked `data-back` is open, it has an entry of its own (the
// "sheet entry"), paired with the one beneath, so that Back closes it.
import { sheet } from "./elements.js";
import { send } from "./queue.js";

let here; // The address and pair of the entry that was last on show.
let addresses = []; // Python's changes, which wait while the history moves.
let moving = false;
let echo = null; // The hashchange that a move within a pair is about to cause.

export const onSheetEntry = () => Boolean(history.state?.sheet);
export const noteEntry = () => (here = { hash: location.hash, pair: history.state?.pair });

const covered = () => sheet.open || Boolean(document.querySelector(".picker [open], [data-back]"));

function closeTopmost() {
  const top = sheet.open ? sheet : document;
  const list = top.querySelector(".picker [open]");
  const marked = [...top.querySelectorAll("[data-back]")].at(-1);
  if (list) list.open = false;
  else if (marked) send(marked.dataset.back, marked.dataset.arg);
  else send("close", "", "back");
}

function write(push, state, fragment) {
  try {
    history[push ? "pushState" : "replaceState"](state, "", fragment);
  } catch {
    // Safari allows only 100 changes in 10 seconds. The next one catches up.
  }
  noteEntry();
}

function writeAddresses() {
  for (const [fragment, push] of addresses.splice(0)) {
    // A screen that a sheet leads to takes over the sheet's entry.
    if (fragment !== location.hash) write(push && !onSheetEntry(), push ? null : history.state, fragment);
  }
}

export function setAddress(fragment, push) {
  addresses.push([fragment, push]);
  if (!moving) writeAddresses();
}

export function isEcho(url) {
  const echoed = url === echo;
  echo = null;
  return echoed;
}

function move(by) {
  moving = true;
  history.go(by);
}

export function alignHistory() {
  if (moving) return;
  writeAddresses();
  if (covered() === onSheetEntry()) return;
  if (!covered()) return move(-1);
  const pair = Math.random();
  write(false, { pair });
  write(true, { pair, sheet: true });
}

addEventListener("popstate", () => {
  const { hash, pair } = here;
  const back = !moving && covered() && !onSheetEntry();
  moving = false;
  if (!pair || pair !== history.state?.pair) {
    addresses = [];
    noteEntry();
    // A new address is answered by a paint, which aligns the history.
    return hash === location.hash && alignHistory();
  }
  // Either entry of a pair may hold an older address than the screen's.
  if (hash !== location.hash) echo = location.href;
  write(false, history.state, hash || "#");
  if (back) {
    moving = true;
    closeTopmost();
    moving = false;
    // Refused, or there is more to close. Chrome's Back would skip an entry pushed without a tap, so the old one is used again.
    if (covered()) return move(1);
  }
  alignHistory();
});

addEventListener("toggle", ({ target }) => target.closest(".picker") && alignHistory(), true);
