// The tap guard. The second half of a double tap is dropped, unless it repeats what is made to be repeated.
import { sheet } from "./elements.js";

const SLIP_MS = 350;
const SLIP_PX = 32;
const REPEATED = "[data-repeat], .stepper *, #next-day, [data-do=undo], [data-do=redo]";
let lastTap = null;

const soonAfterTap = (time) => lastTap && time - lastTap.time < SLIP_MS;
const controlOf = (element) =>
  element?.closest("button, a, input, select, textarea, summary") ?? element?.closest("label")?.control ?? element;
// A double tap on text selects it, and a label passes its tap on to its input as a second one.
const repeats = (control) => !control.matches("button, a, summary") || control.matches(REPEATED);

// Patching reuses elements, so a control is known by what it does.
function meaning(control) {
  const { tagName, id, name, href, dataset, type, value } = control ?? {};
  const choice = ["button", "radio"].includes(type) && value;
  return JSON.stringify([tagName, id, name, href, dataset, choice, control?.ariaLabel, sheet.contains(control)]);
}

function slipped({ detail, timeStamp, clientX, clientY, target }) {
  // A click from a keyboard has no detail.
  if (!detail || !soonAfterTap(timeStamp)) return false;
  const { x, y, meant } = lastTap;
  if (Math.hypot(clientX - x, clientY - y) > SLIP_PX) return false;
  if (meaning(controlOf(target)) === meant) return !repeats(controlOf(target));
  return meaning(controlOf(document.elementFromPoint(x, y))) !== meant;
}

function guard(event) {
  if (slipped(event)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (event.type === "click" && event.detail) {
    const control = controlOf(event.target);
    lastTap = { x: event.clientX, y: event.clientY, time: event.timeStamp, meant: meaning(control), link: control.href };
  }
}

// A slow answer must not use up the guard's time: nobody has seen the change yet.
export function withGuardPaused(answer) {
  const answersTap = soonAfterTap(performance.now());
  answer();
  if (answersTap && lastTap) lastTap.time = performance.now();
}

export function forgetTapUnlessItLedTo(url) {
  if (lastTap?.link !== url) lastTap = null;
}

// It is mousedown that would focus a field and raise the keyboard.
for (const type of ["mousedown", "click"]) addEventListener(type, guard, true);
for (const type of ["keydown", "beforeinput"]) addEventListener(type, () => (lastTap = null), true);
