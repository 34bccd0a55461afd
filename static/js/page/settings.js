// Settings that are needed before Python answers. Storage may be blocked.
export function recall(name) {
  try {
    return localStorage.getItem(`morale:${name}`);
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(`morale:${name}`, value);
  } catch {}
}
