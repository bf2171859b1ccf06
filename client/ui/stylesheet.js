import { h } from "./dom.js";

/**
 * Adds a style sheet to the page. A module that is loaded late awaits this at its top, so nothing shows unstyled.
 * @param {string} href
 */
export function stylesheet(href) {
  return new Promise((onload, onerror) =>
    document.head.append(h("link", { rel: "stylesheet", href, onload, onerror })),
  );
}
