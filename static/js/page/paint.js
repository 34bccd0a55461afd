// Patches Python's answer into the page.
import { byId, root, sheet } from "./elements.js";
import { alignHistory } from "./history.js";
import { send, storeVisits } from "./queue.js";

export const NEWS_MS = 5000;
let newsTimer;

const patching = {
  morphStyle: "innerHTML",
  callbacks: {
    beforeNodeMorphed: (old, fresh) => !old.isEqualNode(fresh) && !(old.matches?.(".keypad input, [data-text]") && old.id === fresh.id),
    // What the referee unfolded stays unfolded.
    beforeAttributeUpdated: (name) => name !== "open",
  },
};

// Python's word on each control is final, even where its HTML did not change.
function settle(control) {
  if (control.options) for (const option of control.options) option.selected = option.defaultSelected;
  else if (["checkbox", "radio"].includes(control.type)) control.checked = control.defaultChecked;
  else if (control.value !== control.defaultValue) control.value = control.defaultValue;
}

// News goes by itself. An error stays, and so does news with a button.
function timeNews() {
  clearTimeout(newsTimer);
  const passing = byId("notice").querySelector(".toast") && !byId("notice").querySelector("button");
  if (passing) newsTimer = setTimeout(() => send("news_read"), NEWS_MS);
}

export function paint(regions, title, focus, wanted) {
  const screen = byId("screen").firstElementChild.id;
  const changed = JSON.parse(regions);
  for (const [id, html] of Object.entries(changed)) window.morale.morph(byId(id), html, patching);
  if (sheet.open !== sheet.hasChildNodes()) sheet.open ? sheet.close() : sheet.showModal();
  alignHistory();
  document.querySelectorAll("[data-edit] [name]").forEach(settle);
  if (screen !== byId("screen").firstElementChild.id) scrollTo(0, 0);
  document.title = title;
  window.left.painted(changed, wanted);
  if ("notice" in changed) timeNews();
  if (!("ready" in root.dataset)) {
    root.dataset.ready = "";
    storeVisits(); // They are answered, so none is left for a reload.
  }
  if (focus) byId(focus)?.focus({ preventScroll: true });
  if (focus) byId(focus)?.scrollIntoView({ block: "nearest" });
}
