// The bridge between the page and Python (morale/web/shell/browser.py). It holds no rule.
// It runs before the first paint, so that the form works while Python loads.
(() => {
  const byId = (id) => document.getElementById(id);
  const sheet = byId("sheet");
  let python = null;
  let waiting = [];

  function send(action, arg = "", value = "") {
    if (!python) return void waiting.push([action, arg, value]);
    const answersTap = soonAfterTap(performance.now());
    python(JSON.stringify([[action, arg, value]]));
    // A slow answer must not use up the guard's time: nobody has seen the change yet.
    if (answersTap && lastTap) lastTap.time = performance.now();
  }

  // The tap guard. The second half of a double tap is dropped, unless it repeats what is made to be repeated.
  const SLIP_MS = 350;
  const SLIP_PX = 32;
  const REPEATED = ["slay", "kill_prisoner", "reinforce", "step", "undo", "redo", "panic_undo", "aim"];
  let lastTap = null;

  const soonAfterTap = (time) => lastTap && time - lastTap.time < SLIP_MS;
  const controlOf = (element) =>
    element?.closest("button, a, input, select, textarea, summary") ?? element?.closest("label")?.control ?? element;
  const repeats = (control) =>
    !control.matches("button, a") || control.matches(".stepper *, [data-repeat]") || REPEATED.includes(control.dataset.do);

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

  // It is mousedown that would focus a field and raise the keyboard.
  for (const type of ["mousedown", "click"]) addEventListener(type, guard, true);
  for (const type of ["keydown", "beforeinput"]) addEventListener(type, () => (lastTap = null), true);

  // The history. An open sheet has an entry of its own, paired with the one beneath, so that Back closes it.
  let here; // The address and pair of the entry that was last on show.
  let addresses = []; // Python's changes, which wait while the history moves.
  let moving = false;
  let echo = null; // The hashchange that a move within a pair is about to cause.

  const onSheetEntry = () => Boolean(history.state?.sheet);
  const noteEntry = () => (here = { hash: location.hash, pair: history.state?.pair });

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

  function move(by) {
    moving = true;
    history.go(by);
  }

  function alignHistory() {
    if (moving) return;
    writeAddresses();
    if (sheet.open === onSheetEntry()) return;
    if (!sheet.open) return move(-1);
    const pair = Math.random();
    write(false, { pair });
    write(true, { pair, sheet: true });
  }

  addEventListener("popstate", () => {
    const { hash, pair } = here;
    const back = !moving && sheet.open && !onSheetEntry();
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
      send("close", "", "back");
      moving = false;
      // Refused. Chrome's Back would skip an entry pushed without a tap, so the old one is used again.
      if (sheet.open) return move(1);
    }
    alignHistory();
  });

  function recall(name) {
    try {
      return localStorage.getItem(`morale:${name}`);
    } catch {
      return null;
    }
  }

  function remember(name, value) {
    try {
      localStorage.setItem(`morale:${name}`, value);
    } catch {}
  }

  // Shows the form that the build rendered, but only if it can show all that the address says.
  function showBuiltForm() {
    const [, route, rules, query] = location.hash.match(/^#?\/?([^/?]*)\/?([^?]*)\??(.*)$/s);
    const forms = [...document.querySelectorAll("template[data-rules]")];
    const named = (name) => forms.find((form) => form.dataset.rules === name);
    const pairs = [...new URLSearchParams(query.replaceAll("+", "%2B"))];
    const edition = pairs.map(([name, value]) => named(`${rules}?${name}=${value}`)).find(Boolean);
    const template = rules ? (edition ?? named(rules)) : (named(recall("rules")) ?? forms[0]);
    const form = ["", "check"].includes(route) && template?.content.cloneNode(true);
    const fits = form && pairs.every(([name, value]) => fill(form, name, value));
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

  function step(input, by) {
    const { low, high, start } = input.dataset;
    const now = parseInt((input.value || input.placeholder).replace(/[−–]/, "-"), 10);
    const next = Number.isNaN(now) ? Number(start ?? low) : now + by;
    input.value = Math.min(Math.max(next, low), high);
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // No record says what was opened or searched for. Python is told again, so that nothing moves when it answers.
  function reopen() {
    for (const control of byId("screen").querySelectorAll(".opener[aria-expanded=true], [data-again]")) {
      if (control.dataset.do) send(control.dataset.do, control.dataset.arg, "again");
      else send(control.closest("[data-edit]").dataset.edit, control.name, control.value);
    }
  }

  function navigated() {
    if (python) return send("address", "", location.hash);
    waiting = [["address", "", location.hash]];
    if (document.documentElement.toggleAttribute("data-left", window.left.show())) reopen();
    else showBuiltForm();
  }

  addEventListener("hashchange", ({ newURL }) => {
    const echoed = newURL === echo;
    echo = null;
    if (echoed) return;
    if (lastTap?.link !== newURL) lastTap = null;
    navigated();
  });
  addEventListener("storage", ({ key }) => {
    // Records are in the database, which tells Python itself. Here are settings and drafts.
    if (python) /^morale:(left|wanted|snapshot|changed|journal\..*)$/.test(key) || send("storage");
    // Until Python answers, what was kept may just have gone stale.
    else if (key === "morale:changed" && "left" in document.documentElement.dataset && !window.left.show()) navigated();
  });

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

  addEventListener("click", (event) => {
    if (event.target === sheet) return besideSheet(event) && send("close", "", "backdrop");
    for (const list of document.querySelectorAll(".picker [open]")) list.open = list.contains(event.target) && !event.target.closest("a");
    if (event.target.readOnly) return event.target.select();
    const target = event.target.closest("[data-step], button[data-do], a[data-do], #sheet a[href^='#']");
    if (!target) return;
    if (target.dataset.step) return step(target.parentNode.querySelector("input"), Number(target.dataset.step));
    if (!python && target.dataset.do === "rules") remember("rules", target.dataset.arg);
    if (target.href && (!python || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (target.href && !target.dataset.do) {
      window.morale.setAddress(target.hash, true);
      return navigated();
    }
    if (!python) target.classList.add("queued");
    // A second tap while waiting is impatience, not a second roll.
    const again = waiting.at(-1)?.[0] === target.dataset.do && waiting.at(-1)[1] === (target.dataset.arg ?? "");
    if (!python && again && waiting.at(-1)[2] !== "again" && !repeats(target)) return;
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

  const placeholder = byId("screen").firstElementChild;

  window.morale = {
    send,
    recall,
    morph: null, // Set by boot.js.
    later(delay) {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => python(JSON.stringify([["idle", "", ""]])), delay);
    },
    attach(handler) {
      python = handler;
      this.attached = true;
      // The database's news comes last, or opening the address would wipe it from the screen.
      handler(JSON.stringify([...waiting, ...this.takeUntold()]));
    },
    paint(regions, title, focus, wanted) {
      const screen = byId("screen").firstElementChild.id;
      const changed = JSON.parse(regions);
      for (const [id, html] of Object.entries(changed)) this.morph(byId(id), html, patching);
      if (sheet.open !== sheet.hasChildNodes()) sheet.open ? sheet.close() : sheet.showModal();
      alignHistory();
      document.querySelectorAll("[data-edit] [name]").forEach(settle);
      if (screen !== byId("screen").firstElementChild.id) scrollTo(0, 0);
      document.title = title;
      window.left.painted(changed, wanted);
      document.documentElement.dataset.ready = "";
      if (focus) byId(focus)?.focus({ preventScroll: true });
      if (focus) byId(focus)?.scrollIntoView({ block: "nearest" });
    },
    // Before a reload to try again: what was entered meanwhile goes into the address.
    keepInput() {
      const edits = waiting.filter(([action]) => action === "set").map(([, name, value]) => [name, value]);
      if (!edits.length) return;
      const [path, query = ""] = location.hash.replaceAll("+", "%2B").split("?");
      const pairs = new URLSearchParams([...new Map([...new URLSearchParams(query), ...edits])]);
      this.setAddress(`${path || "#/check"}?${String(pairs).replaceAll("+", "%20")}`, false);
    },
    setAddress(fragment, push) {
      addresses.push([fragment, push]);
      if (!moving) writeAddresses();
    },
  };

  noteEntry();
  navigated();
  // A reload closes the sheet, and leaves its entry behind.
  alignHistory();
})();
