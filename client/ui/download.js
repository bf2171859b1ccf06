import { h } from "./dom.js";

/** Saves text as a file. @param {string} filename @param {string} text */
export function download(filename, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: filename }).click();
  // Some browsers read it only once the player has chosen where to save it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
