// What an address shows until Python answers: the screen that was left, a form from the build, or "Opening…".
import { byId, root } from "./elements.js";
import { forgetTapUnlessItLedTo } from "./guard.js";
import { isEcho, setAddress } from "./history.js";
import { attached, beginVisit, send, storeVisits, waitingElsewhere, waitingHere } from "./queue.js";

const placeholder = byId("screen").firstElementChild;
const edits = () => waitingHere().filter(([action]) => action === "set").map(([, name, value]) => [name, value]);

// Shows the form that the build rendered, but only if it can show all that the address says.
function showBuiltForm() {
  const [, route, rules, query] = location.hash.match(/^#?\/?([^/?]*)\/?([^?]*)\??(.*)$/s);
  const forms = [...document.querySelectorAll("template[data-rules]")];
  const named = (name) => forms.find((form) => form.dataset.rules === name);
  const pairs = [...new URLSearchParams(query.replaceAll("+", "%2B"))];
  const edition = pairs.map(([name, value]) => named(`${rules}?${name}=${value}`)).find(Boolean);
  // The page has no form for a referee's own game, and another game's would take taps meant for it.
  const picked = window.local.get("rules");
  const usual = picked?.startsWith("own_") ? undefined : (named(picked) ?? forms[0]);
  const template = rules ? (edition ?? named(rules)) : usual;
  // After a visit elsewhere, Python opens a bare address as it was left, and not blank.
  const form = ["", "check"].includes(route) && (rules || !waitingElsewhere()) && template?.content.cloneNode(true);
  const fits = form && pairs.every(([name, value]) => fill(form, name, value));
  if (fits) for (const [name, value] of edits()) fill(form, name, value);
  byId("screen").replaceChildren(fits ? form : placeholder);
  for (const tab of byId("tabs").children) {
    tab.ariaCurrent = tab.dataset.routes.split(" ").includes(route || "check") ? "page" : null;
  }
}

function fill(form, name, value) {
  const inputs = [...form.querySelectorAll("input")].filter((input) => input.name === name);
  return inputs.some((input) => {
    if (input.type === "radio") return (input.checked = input.value === value);
    if (input.type === "text") input.value = value;
    else input.checked = value === "1";
    return input.type === "text" || ["0", "1"].includes(value);
  });
}

// No record says what was opened or searched for. Python is told again, so that nothing moves when it answers.
function reopening() {
  const controls = [...byId("screen").querySelectorAll(".opener[aria-expanded=true], [data-again]")];
  return controls.map((control) =>
    control.dataset.do
      ? [control.dataset.do, control.dataset.arg ?? "", "again"]
      : [control.closest("[data-edit]").dataset.edit, control.name, control.value],
  );
}

export function navigated() {
  if (attached()) return send("address", "", location.hash);
  const html = window.left.show();
  root.toggleAttribute("data-left", Boolean(html));
  beginVisit(location.hash, html ? { html, version: window.left.version(), reopen: reopening() } : null);
  if (!html) showBuiltForm();
}

// Before a reload to try again. Where the queue cannot be stored, what was typed goes into the address.
export function keepInput() {
  if (storeVisits() || !edits().length) return;
  const [path, query = ""] = location.hash.replaceAll("+", "%2B").split("?");
  const pairs = new URLSearchParams([...new Map([...new URLSearchParams(query), ...edits()])]);
  setAddress(`${path || "#/check"}?${String(pairs).replaceAll("+", "%20")}`, false);
}

addEventListener("hashchange", ({ newURL }) => {
  if (isEcho(newURL)) return;
  forgetTapUnlessItLedTo(newURL);
  navigated();
});

addEventListener("storage", ({ key }) => {
  const name = window.local.nameOf(key);
  // With no key, everything has been cleared.
  if (key && !name) return;
  // Records are in the database, which tells Python itself. Here are settings and drafts.
  if (attached()) /^(left|wanted|snapshot|changed|front|journal\..*)$/.test(name) || send("storage");
  // Until Python answers, what was kept may just have gone stale.
  else if (name === "changed" && "left" in root.dataset) navigated();
});
