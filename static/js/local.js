// This copy's part of localStorage. The build writes it into the page, ahead of the scripts that use it.
// Copies of Morale may share an origin, so each key starts with the site's path, as in morale/web/shell/browser.py.
window.local = (() => {
  const path = new URL("./", location.href).pathname;
  const prefix = `${path}morale:`;
  // Where storage is blocked or full, the answer is null.
  const quietly = (action) => (name, text) => {
    try {
      return action(prefix + name, text);
    } catch {
      return null;
    }
  };
  // Null for a key that is not this copy's.
  const nameOf = (key) => (key?.startsWith(prefix) ? key.slice(prefix.length) : null);
  const get = quietly((key) => localStorage.getItem(key));
  const set = quietly((key, text) => (localStorage.setItem(key, text), true));
  const keys = quietly(() => Object.keys(localStorage));

  // Earlier releases had no path in their keys. Their settings and drafts are copied, once.
  if (!get("inherited") && set("inherited", "1")) {
    for (const key of keys()) {
      const [, name] = key.match(/^morale:(rules|awake|draft\..*)$/) ?? [];
      if (name) set(name, localStorage.getItem(key));
    }
  }

  return {
    path, nameOf, get, set,
    remove: quietly((key) => localStorage.removeItem(key)),
    names: () => (keys() ?? []).map(nameOf).filter(Boolean),
  };
})();
