// Tells Python whether there is room for the panes (morale/web/shell/panes.py). The query is that of 8-wide.css.
const wide = matchMedia("(min-width: 62.5em) and (min-height: 30.01em)");

window.morale.wide = () => wide.matches;
wide.addEventListener("change", () => window.morale.send("wide"));

// Only a device that may have a keyboard runs the keys.
const loadKeys = () => (wide.matches || matchMedia("(any-hover: hover)").matches) && import("./keys.js").catch(() => {});
wide.addEventListener("change", loadKeys);
loadKeys();
