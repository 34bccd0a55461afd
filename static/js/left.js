// Keeps the screen that was left, so that the next start can show it before Python answers.
window.left = (() => {
  const { local } = window;
  const LONGEST = 150_000;
  const build = document.currentScript.src;
  const held = document.getElementById("held");
  const regions = {};
  let timer = null;
  // What the screen read from the database, as JSON.
  let wanted = "[]";
  let recordsPainted = null;

  // Any change to a record, by any tab, makes the kept screen stale. database.js notes each one here.
  const records = () => local.get("changed");

  // The plain address, which a Home Screen icon opens, stands for the one that was left.
  try {
    const [hash] = JSON.parse(local.get("wanted"));
    if (!location.hash && hash.startsWith("#/")) history.replaceState(null, "", hash);
  } catch {}

  function keep() {
    clearTimeout(timer);
    local.remove("left");
    const players = document.querySelector("dialog[open] .players")?.outerHTML;
    // With a warning, the screen shows what storage lacks.
    const screen = !regions.warning && regions.screen?.length <= LONGEST ? regions.screen : "";
    const left = { build, hash: location.hash, records: recordsPainted, tabs: regions.tabs, screen, players, scrollY };
    // A link that did not open is no place to come back to.
    const address = document.querySelector("#lost, #broken") ? "" : location.hash;
    local.set("wanted", `[${JSON.stringify(address)},${wanted.length <= LONGEST ? wanted : "[]"}]`);
    if (screen || players) local.set("left", JSON.stringify(left));
  }

  // The players may be holding the phone, so their view stays until it is closed.
  function hold(card) {
    held.innerHTML = `<form method="dialog"><button>Back to the referee's screen</button></form>${card}`;
    held.querySelector("button").onclick = (event) => (event.preventDefault(), held.close());
    held.showModal();
  }

  function keepSoon() {
    clearTimeout(timer);
    // A tab in the background paints when another saves, and must not take that one's place.
    timer = setTimeout(() => document.hidden || keep(), 300);
  }

  addEventListener("scroll", () => regions.screen && keepSoon());
  held.onclose = () => (held.replaceChildren(), regions.screen && keep());
  addEventListener("hashchange", () => held.open && held.close());
  // Another tab may have kept its own screen since this one did.
  addEventListener("pagehide", () => regions.screen && keep());
  document.addEventListener("visibilitychange", () => regions.screen && document.hidden && keep());

  return {
    // Nothing for a start at another address, which would only be slowed by it.
    wanted() {
      try {
        const [hash, queries] = JSON.parse(local.get("wanted"));
        return hash === location.hash ? queries.map(String) : [];
      } catch {
        return [];
      }
    },
    painted(changed, queries) {
      wanted = queries;
      recordsPainted = records();
      Object.assign(regions, changed);
      if ("sheet" in changed) keep();
      else keepSoon();
    },
    // It differs once anything has happened that could change a kept screen.
    version: () => `${build} ${records()}`,
    // Returns the screen's HTML, if it had one to show.
    show() {
      try {
        const left = JSON.parse(local.get("left"));
        if (left?.hash !== location.hash) return "";
        const current = left.build === build && left.records === records();
        if (left.players && !held.open) hold(current ? left.players : "");
        if (!current || !left.screen) return "";
        document.getElementById("screen").innerHTML = left.screen;
        document.getElementById("tabs").innerHTML = left.tabs;
        scrollTo(0, left.scrollY);
        return left.screen;
      } catch {
        return "";
      }
    },
  };
})();
