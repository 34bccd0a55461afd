// Notices from the browser's side, at most one on each topic.
const shown = new Map();

export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

export function withdraw(topic) {
  shown.get(topic)?.remove();
}

// `buttons` maps each label to what it does. With none, it goes by itself.
export function announce(topic, textContent, buttons = {}) {
  withdraw(topic);
  const toast = element("div", { className: "toast" });
  const choices = Object.entries(buttons).map(([textContent, onclick]) => element("button", { textContent, onclick }));
  toast.append(element("p", { textContent }), ...choices);
  shown.set(topic, toast);
  document.getElementById("news").append(toast);
  if (!choices.length) setTimeout(() => toast.remove(), window.morale.NEWS_MS);
}

export const tell = (topic, text) => announce(topic, text, { OK: () => withdraw(topic) });
