import { t, tc } from "../../../locales/text.js";
import { unlessBarred } from "../../../ui/barred.js";
import { h } from "../../../ui/dom.js";
import { icon } from "../../../ui/icons.js";

const WAYS = [
  // Translators: one word of at most 8 letters, on a narrow button.
  { path: "/daily", label: tc("short for daily deal", "Daily"), icon: "calendar" },
  { path: "/duel", label: t("Duel"), icon: "duel" },
  { path: "/races", label: t("Race"), icon: "race" },
];

/** The other ways to play, for the stage of a solo game. */
export function ways() {
  const [daily, ...contests] = WAYS.map((way) => h("a", { href: way.path }, icon(way.icon), way.label));
  return h("nav", { class: "ways", "aria-label": t("More ways to play") }, daily, contests.map(unlessBarred));
}
