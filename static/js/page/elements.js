// The parts of the page that its scripts share.
export const byId = (id) => document.getElementById(id);
export const root = document.documentElement;
export const sheet = byId("sheet");
