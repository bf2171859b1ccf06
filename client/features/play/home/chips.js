// Beside the caption of a solo game: the deal's par, and whether today's daily deal is done.

/** @import { Session } from "../../../game/session.js" */
/** @import { Child } from "../../../ui/dom.js" */
import { parGhostPath } from "../../../browser/links.js";
import { t } from "../../../locales/text.js";
import { h } from "../../../ui/dom.js";
import { icon } from "../../../ui/icons.js";
import { parOf, parText } from "../../boards/par.js";
import { readDaily, streakText } from "../../boards/today.js";

/** It leads to a race against the par, in the same game. @param {Session} session */
export function parChip(session) {
  const chip = h("a", { hidden: true });
  let asked = false;
  const ask = async () => {
    const { deal, rules, moves, ranked } = session.view;
    // A new deal's par costs the server five games, so it waits for a first move. A daily deal's is shared by all.
    if (asked || !ranked || !(moves || deal.startsWith("daily-"))) return;
    asked = true;
    const par = await parOf(deal, rules);
    if (par) chip.replaceWith(link(parGhostPath(deal, rules), t("Race the par"), icon("ghost"), parText(par)));
  };
  session.on("change", ask);
  ask();
  return chip;
}

/** @param {Session} session */
export function dailyChip(session) {
  let chip = h("a", { hidden: true });
  const show = async () => {
    const daily = await readDaily(false).catch(() => null);
    if (!daily) return;
    const { today, days, streak } = daily;
    const done = days.some(({ day, won }) => day === today && won);
    const state = done ? t("Today's deal is won") : t("Today's deal is waiting");
    const label = streak ? `${state} · ${streakText(streak)}` : state;
    const next = link("/daily", label, icon(done ? "check" : "calendar"), streak > 0 && [icon("flame"), streak]);
    next.ariaLabel = label;
    next.dataset.daily = done ? "done" : "waiting";
    chip.replaceWith(next);
    chip = next;
  };
  session.on("played", ({ view }) => view.status === "won" && view.deal.startsWith("daily-") && show());
  document.addEventListener("visibilitychange", () => document.hidden || show(), { signal: session.signal });
  show();
  return chip;
}

/** @param {string} href @param {string} title @param {(Child | Child[])[]} content */
const link = (href, title, ...content) => h("a", { class: "chip", href, title }, ...content);
