// What this browser remembers. Where localStorage is blocked or full, it lasts as long as the page.

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** @param {string} key @returns {unknown} */
export function recall(key) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(`klondike.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    localStorage.setItem(`klondike.${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}
