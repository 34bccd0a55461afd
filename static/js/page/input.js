// Turns taps, typing and pastes into events for Python.
import { sheet } from "./elements.js";
import { onSheetEntry, setAddress } from "./history.js";
import { navigated } from "./opening.js";
import { attached, isAskedAlready, send } from "./queue.js";

function step(input, by) {
  const { low, high, start } = input.dataset;
  const now = parseInt((input.value || input.placeholder).replace(/[−–]/, "-"), 10);
  const next = Number.isNaN(now) ? Number(start ?? low) : now + by;
  input.value = Math.min(Math.max(next, low), high);
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

// Escape, or Android's Back, which closes a dialog without touching the history.
sheet.addEventListener("close", () => sheet.open || !sheet.hasChildNodes() || send("close", "", "back"));

function besideSheet({ clientX, clientY }) {
  const { left, right, top, bottom } = sheet.getBoundingClientRect();
  return clientX < left || clientX > right || clientY < top || clientY > bottom;
}

addEventListener("paste", ({ target, clipboardData }) => {
  // A paste replaces whatever the creature box held.
  if (target.name === "find") target.select();
  if (!target.closest?.("input, textarea")) send("paste", "", clipboardData.getData("text"));
});

// The browser would leave the entry of what was open behind, for Back to stop at.
function followLink(event, link) {
  if (!sheet.open && !onSheetEntry()) return;
  event.preventDefault();
  setAddress(link.hash, true);
  navigated();
}

addEventListener("click", (event) => {
  if (event.target === sheet) return besideSheet(event) && send("close", "", "backdrop");
  for (const list of document.querySelectorAll(".picker [open]")) list.open = list.contains(event.target) && !event.target.closest("a");
  if (event.target.readOnly) return event.target.select();
  const target = event.target.closest("[data-step], button[data-do], a[data-do], a[href^='#']");
  if (!target) return;
  if (target.dataset.step) return step(target.parentNode.querySelector("input"), Number(target.dataset.step));
  if (!attached() && target.dataset.do === "rules") window.local.set("rules", target.dataset.arg);
  if (target.href && (event.ctrlKey || event.metaKey)) return;
  if (target.href && !(attached() && target.dataset.do)) return followLink(event, target);
  event.preventDefault();
  if (!attached() && isAskedAlready(target)) return;
  if (!attached()) target.classList.add("queued");
  send(target.dataset.do, target.dataset.arg, target.value);
});

addEventListener("input", ({ target, inputType }) => {
  if (target.dataset.text) return send(target.dataset.text, "", target.value);
  if (target.name === "find") return send("find", inputType === "insertFromPaste" ? "pasted" : "", target.value);
  const action = target.name && target.closest("[data-edit]")?.dataset.edit;
  if (action) send(action, target.name, target.type === "checkbox" ? `${Number(target.checked)}` : target.value);
});

// An entry that acts on the game waits for Enter, or for leaving it. A pause may come halfway through a number.
function commit(input) {
  if (input.value !== input.defaultValue) send(input.dataset.commit, "", input.value);
  input.value = input.defaultValue;
}
addEventListener("change", ({ target }) => target.dataset.commit && commit(target));
addEventListener("focusin", ({ target }) => target.dataset?.commit && target.select());

addEventListener("submit", (event) => {
  event.preventDefault();
  const { dataset } = event.target;
  if (!dataset.do) return;
  const entry = event.target.querySelector(":scope > input");
  const value = entry?.value;
  if (entry) entry.value = "";
  send(dataset.do, dataset.arg, value);
});

addEventListener("keydown", (event) => {
  const { key, target } = event;
  const by = { ArrowUp: 1, ArrowDown: -1 }[key];
  if (by && target.dataset?.low) {
    event.preventDefault();
    step(target, by);
  }
  if (key === "Enter" && target.name === "find" && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    send("take", "0");
  }
  if (key === "Enter" && target.dataset?.commit) commit(target);
  // Puts a phone's keyboard away.
  if (key === "Enter" && target.type === "text" && !target.form?.dataset.do && navigator.maxTouchPoints) {
    target.blur();
  }
});
