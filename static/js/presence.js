// How a referee's page and a players' window each learn that the other has gone.
// Timers are throttled in a background tab, so there is no heartbeat. Each page holds a Web Lock, which the browser
// lets go however the page ends. Plain http has no locks, so a page also says goodbye.
const lockName = (channel, id) => `${channel.name}:${id}`;

// Resolves once others can watch this page.
export function bePresent(channel, id) {
  addEventListener("pagehide", () => channel.postMessage({ gone: id }));
  return new Promise((held) => {
    if (!navigator.locks) return held();
    navigator.locks.request(lockName(channel, id), () => (held(), new Promise(() => {}))).catch(held);
  });
}

export function whenGone(channel, id, then) {
  navigator.locks?.request(lockName(channel, id), { mode: "shared" }, () => then(id)).catch(() => {});
}
