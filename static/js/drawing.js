// Draws a player card (morale/store/links/card.py), for a link and for the window. Its words are only ever set as text.
// The referee's preview, in morale/web/widgets/share.py, has the same shape and the same styles.
export const VERSION = 2;
const MOST_PIPS = 40;

export function element(tag, className, ...children) {
  if (children.some((child) => typeof child !== "string" && !(child instanceof Node))) throw new TypeError();
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function entry({ name, text, pips = "" }) {
  const drawn = element("div", "", element("dt", "", name), element("dd", "", text));
  if (!pips) return drawn;
  const heads = element("dd", "heads", ...Array.from(pips.slice(0, MOST_PIPS), (letter) => element("i", `is-${letter}`)));
  // The words say the same.
  heads.setAttribute("aria-hidden", "true");
  drawn.append(heads);
  return drawn;
}

const part = ({ heading, entries, news }) =>
  element("section", news ? "news" : "", element("h2", "", heading), element("dl", "", ...entries.map(entry)));

export const draw = ({ title, note, parts }) => [element("h1", "title", title), element("p", "aloud", note), ...parts.map(part)];
