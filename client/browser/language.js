// The language that the player has picked. It is a cookie, since the server writes it into the page.

import { reloadWhenReachable } from "./reload.js";
import { site } from "./site.js";

const LONGEST_SECONDS = 400 * 86_400;

/** The picked language's tag, or "" while the language follows the browser's. */
export const pickedLanguage = () => document.cookie.match(/(?:^|; )klondike-language=([\w-]+)/)?.[1] ?? "";

/** @param {string} language */
function keep(language) {
  const seconds = language ? LONGEST_SECONDS : 0;
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS, which a home network lacks
  document.cookie = `klondike-language=${language}; Path=${site.root || "/"}; Max-Age=${seconds}; SameSite=Lax`;
}

/** Texts are looked up as the modules load, so a new language needs a reload. @param {string} language */
export function pickLanguage(language) {
  keep(language);
  return reloadWhenReachable();
}

// Safari keeps a script's cookie for only a week, so each visit renews it.
if (pickedLanguage()) keep(pickedLanguage());
