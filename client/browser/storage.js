// What this browser remembers. Where localStorage is blocked or full, values last only as long as the page.

import { addressOf, keepInHistory } from "./address.js";
import { site } from "./site.js";

/** Sites under different paths of one host share the browser's storage, and must not take each other's players. */
const PREFIX = site.root ? `klondike${site.root}/.` : "klondike.";

/** @type {Map<string, unknown>} */
const unsaved = new Map();

remember("probe", true);
/** Whether nothing can be stored. */
export const isBlocked = unsaved.has("probe");
forget("probe");
if (isBlocked && history.state?.token) unsaved.set("token", history.state.token);

/** @param {string} key @returns {unknown} */
export function recall(key) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/** The values of all the keys that begin with `start`. @param {string} start */
export function recallAll(start) {
  const stored = isBlocked ? [] : Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  const keys = new Set([...stored.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()]);
  return [...keys]
    .filter((key) => key.startsWith(start))
    .map(recall)
    .filter(Boolean);
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
    if (key === "token") keepTokenInHistory();
  }
}

/** @param {string} key */
export function forget(key) {
  unsaved.delete(key);
  if (!isBlocked) localStorage.removeItem(PREFIX + key);
}

/** Without storage, a tab's history is all that outlives a reload. Each new entry needs the token again. */
export function keepTokenInHistory() {
  if (unsaved.has("token")) keepInHistory({ token: unsaved.get("token") });
}

/** Safari erases what a script has stored after a week away, but keeps a cookie that the server set. @param {string} token */
export function keepAsCookie(token) {
  const asking = fetch(addressOf(`/cookie?${location.protocol.slice(0, -1)}`), {
    headers: { "Klondike-Token": token },
  });
  asking.catch(() => {}); // The next welcome asks again.
}
