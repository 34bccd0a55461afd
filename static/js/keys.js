// The keyboard. A key clicks a control that is on show, so it can do nothing that a tap cannot.
// morale/web/shell/panes.py lists the keys for the referee.
const FIELDS = "textarea, select, input:not([type=checkbox], [type=radio], [type=file])";
const OPENERS = "main .group [data-do=open]";

const shown = (selector, within = document) =>
  [...within.querySelectorAll(selector)].filter((control) => control.getClientRects().length);
const first = (...selectors) => selectors.flatMap((selector) => shown(selector))[0];

// An open group with nobody left must not pass the blow on to another, nor the last foe to the party.
function kill() {
  const open = first(`${OPENERS}[aria-expanded=true]`)?.closest(".group");
  return open ? shown("[data-testid=slay]", open)[0] : first("#foes [data-testid=slay]");
}

function controlFor({ key, shiftKey, ctrlKey, metaKey }) {
  const letter = key.toLowerCase();
  if (letter === "z") return shiftKey ? first("#redo") : first("#notice [data-do=undelete]", "main [data-do=undo]");
  if (ctrlKey || metaKey) return null;
  if (letter === "r") return first("#dock [data-do=roll]", "main [data-testid=roll]");
  if (letter === "n") return first("#next-round", "#next-day");
  if (letter === "k") return kill();
  if (key === "/") return first("main [type=search]", "main [name=find]", "#foes [data-do=add]");
  if (key === "?") return first("#keys button");
  return /^[1-9]$/.test(key) ? shown(OPENERS)[key - 1] : null;
}

addEventListener("keydown", (event) => {
  // A browser that fills in a form sends this event with no key.
  if (!event.key || event.altKey || event.repeat || event.isComposing || document.querySelector("dialog[open]")) return;
  if (event.target.matches?.(FIELDS)) return void (event.key === "Escape" && event.target.blur());
  const control = controlFor(event);
  if (!control) return;
  event.preventDefault();
  if (control.matches(FIELDS)) control.focus();
  else control.click();
});
