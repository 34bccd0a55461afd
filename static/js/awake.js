// Keeps the screen on while the switch is on, and says so when it cannot.
import { announce, tell, withdraw } from "./news.js";

const { local } = window;
let wanted = false;
let lock = null;
let asking = Promise.resolve();

// Before iOS 18.4, a Home Screen app may be offered a lock, but gets none. With no offer, More says what to do.
const [, major, minor] = navigator.userAgent.match(/(?:OS |Version\/)(\d+)[._](\d+)/) ?? [];
const isOldHomeScreenApp = navigator.standalone && navigator.maxTouchPoints && major * 100 + Number(minor) < 1804;
if (isOldHomeScreenApp) delete Navigator.prototype.wakeLock;

function switchOff() {
  wanted = false;
  local.remove("awake");
  if (document.querySelector("input[name=awake]")) window.morale.send("awake", "awake", "0");
  tell("awake", "This device would not keep the screen awake. It may be saving power.");
}

// The browser takes the lock back when the page is hidden, and may when power runs low.
const lacking = () => wanted && !document.hidden && (!lock || lock.released);

async function settle(tapped) {
  if (lacking()) {
    try {
      lock = await navigator.wakeLock.request("screen");
      lock.onrelease = () => follow(false);
      withdraw("awake");
    } catch {
      if (!lacking()) return;
      // WebKit grants a lock only after a tap, so only then is a refusal final.
      if (tapped) switchOff();
      else announce("awake", "Tap anywhere to keep the screen awake.");
    }
  }
  if (!wanted && lock && !lock.released) await lock.release();
}

// One request at a time, or a lock could be left that nothing releases.
const follow = (tapped) => void (asking = asking.then(() => settle(tapped)));

export function keepAwake(on, tapped = true) {
  wanted = on && "wakeLock" in navigator;
  withdraw("awake");
  follow(tapped);
}

document.addEventListener("visibilitychange", () => follow(false));
for (const tap of ["pointerup", "click"]) addEventListener(tap, () => lacking() && follow(true), true);
addEventListener("storage", ({ key, newValue }) => local.nameOf(key) === "awake" && keepAwake(newValue === "1", false));
keepAwake(local.get("awake") === "1", false);
