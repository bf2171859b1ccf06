// The address bar, and the state that a history entry keeps for a reload or for Back.

import { site } from "./site.js";

/** Puts the site's sub-path before a path that starts with a slash. Other addresses stay as they are. @param {string} path */
export const addressOf = (path) => (path.startsWith("/") ? site.root + path : path);

/** The address bar's path, from the site's root; or "" outside the site's path. */
export const currentPath = () =>
  location.pathname.startsWith(`${site.root}/`) ? location.pathname.slice(site.root.length) : "";

/** @type {(handover?: unknown) => void} */
let showScreen = () => {};

/** The router listens here for every navigation, including Back and Forward. @param {typeof showScreen} listener */
export function onNavigate(listener) {
  showScreen = listener;
  addEventListener("popstate", () => listener());
}

/** Goes to another screen. @param {string} path @param {{replace?: boolean, state?: object, handover?: unknown}} options */
export function navigate(path, { replace = false, state, handover } = {}) {
  history[replace ? "replaceState" : "pushState"](state, "", addressOf(path));
  showScreen(handover);
}

/** Adds to the state of the current history entry. @param {object} state */
export function keepInHistory(state) {
  history.replaceState({ ...history.state, ...state }, "");
}

/** Changes the address without showing another screen. @param {string | URL} address */
export function showAddress(address) {
  history.replaceState(history.state, "", addressOf(String(address)));
}

/** Keeps choices in the address, for a reload or a bookmark. @param {Record<string, string | number | null>} choices */
export function keepInAddress(choices) {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(choices)) {
    if (value) address.searchParams.set(name, String(value));
    else address.searchParams.delete(name);
  }
  showAddress(address);
}
