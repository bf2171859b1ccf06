// The site's five places: a tab bar on a phone, and part of the header on a wider screen.

import { currentPath } from "../browser/address.js";
import { t, tc } from "../locales/text.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

/** Each place is marked as the current one at its own path, and at every path that starts with a word that it `holds`. */
const PLACES = [
  { path: "/", label: t("Play"), icon: "cards", holds: ["deal", "game", "offline"] },
  // Translators: one word of at most 8 letters, on a narrow button.
  { path: "/daily", label: tc("short for daily deal", "Daily"), icon: "calendar", holds: [] },
  {
    path: "/compete",
    label: tc("tab", "Compete"),
    icon: "trophy",
    holds: [
      "duel",
      "ladder",
      "race",
      "races",
      "tournament",
      "tournaments",
      "deals",
      "leaderboard",
      "player",
      "challenge",
      "club",
      "series",
    ],
  },
  {
    path: "/learn",
    label: tc("tab", "Learn"),
    icon: "book",
    holds: ["guide", "help", "lesson", "mistakes", "puzzles"],
  },
  {
    path: "/me",
    label: tc("tab", "Me"),
    icon: "person",
    holds: ["games", "compare", "stats", "profile", "account", "moderation", "site", "inbox"],
  },
];

export function placesBar() {
  const links = PLACES.map((place) => h("a", { href: place.path }, icon(place.icon), h("span", {}, place.label)));
  links.at(-1)?.append(h("span", { class: "unread", role: "img", "aria-label": t("New in your inbox") }));
  const bar = h("nav", { class: "places", "aria-label": t("Site") }, links);
  markCurrentPlace(bar);
  return bar;
}

/** @param {HTMLElement} bar */
export function markCurrentPlace(bar) {
  const here = currentPath();
  for (const [index, { path, holds }] of PLACES.entries()) {
    const link = bar.children[index];
    if (here === path) link.setAttribute("aria-current", "page");
    else if (holds.some((word) => word === here.split("/")[1])) link.setAttribute("aria-current", "true");
    else link.removeAttribute("aria-current");
  }
}
