// Passes Python's card on to the players' window (table.js). device.js loads it when a window first speaks.
// Of several referee's tabs, the one in front feeds the window: the last to be used with something to show.
import { bePresent, whenGone } from "./presence.js";

const { local } = window;
// How long a new window is left to the tab in front, which may have been closed.
const FIRST_REFUSAL_MS = 400;

export async function feed(channel, id, frontKey) {
  const windows = new Set();
  // Python's latest message, and the one that the windows have from this tab.
  let [message, posted] = ["", ""];
  // What the window shows, whichever tab sent it, and whether that tab has gone.
  let [shown, orphaned] = ["", false];
  let used = false;
  let standIn;

  const inFront = () => [id, null, undefined].includes(local.get(frontKey));
  const tellPython = () => window.morale.send("players_window", "", windows.size ? "1" : "");

  function post() {
    if (used && message && !inFront() && (orphaned || JSON.parse(message).card)) return comeToFront();
    if (!message || message === posted || !inFront()) return;
    [posted, shown, orphaned] = [message, message, false];
    channel.postMessage({ referee: id, message });
  }

  function comeToFront() {
    local.set(frontKey, id);
    [used, posted] = [false, ""];
    post();
  }

  function noteUse({ target }) {
    // Hold and Blank act on the fight that the players are watching, whichever tab it is in.
    used = orphaned || !target.closest?.("#remote");
    // Once the tap is answered, so that the card from before it is never seen.
    setTimeout(post);
  }

  function gone(other) {
    if (!windows.delete(other) || windows.size) return;
    message = "";
    tellPython();
  }

  // `to` is the tab that a window is answering. It has none when it has only just opened.
  function greet({ window: other, to, following, showing }) {
    if (to && to !== id) return;
    shown = showing ?? "";
    posted = "";
    if (!to) standIn = setTimeout(() => inFront() || comeToFront(), FIRST_REFUSAL_MS);
    else if (!following) comeToFront();
    post();
    if (windows.has(other)) return;
    windows.add(other);
    whenGone(channel, other, gone);
    tellPython();
  }

  await bePresent(channel, id);
  window.morale.showPlayers = (text) => ((message = text), post());
  window.morale.playersSee = () => shown;
  for (const type of ["click", "keydown"]) addEventListener(type, noteUse, true);
  addEventListener("storage", ({ key }) => {
    if (local.nameOf(key) === frontKey) [used, posted] = [false, ""];
    else if (windows.size && local.nameOf(key)?.startsWith("players.")) tellPython();
  });
  addEventListener("pageshow", () => channel.postMessage({ hello: id }));

  return (data) => {
    if (data.window) greet(data);
    if (data.gone) gone(data.gone);
    if (data.orphaned) orphaned = true;
    if (!data.referee) return;
    [shown, orphaned] = [data.message, false];
    clearTimeout(standIn);
  };
}
