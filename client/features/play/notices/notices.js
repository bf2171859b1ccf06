// What lies over the table when play cannot simply go on: a pause, a dead end, a win or a loss.

/** @import { Session } from "../../../game/session.js" */
/** @import { View } from "../../../net/messages.js" */
/** @import { Table } from "../../../table/table.js" */
/** @import { Child } from "../../../ui/dom.js" */
/** @import { Command, Commands } from "../commands.js" */
import { sentences, spaceAfter, t } from "../../../locales/text.js";
import { actions, button } from "../../../ui/controls.js";
import { h, setText } from "../../../ui/dom.js";
import { icon } from "../../../ui/icons.js";
import { announce } from "../../../ui/toast.js";
import { dock } from "./dock.js";
import { accountOffer, challenge, earnings, endingLinks, giveUpAndReview, reviewable } from "./next-steps.js";
import { result } from "./result.js";

/**
 * @param {Session} session @param {Table} table @param {Commands} commands
 * @param {(notice: HTMLElement, view: View) => void} [ended]
 */
export function notices(session, table, commands, ended) {
  const foot = dock(table, session.signal);
  const element = h("div", { class: "notices" }, foot);
  /** @type {HTMLElement | undefined} */
  let notice;
  let showing = "";
  const clock = h("p");
  const update = () => {
    const { view } = session;
    const runsOn = view.clock_running && session.stalled;
    setText(clock, runsOn ? t("The clock runs on until the server is back.") : t("The clock has stopped."));
    const due = view.status === "playing" ? (atDeadEnd(view) ? "stuck" : "") : view.status;
    if (due !== showing) show(due);
    for (const each of element.querySelectorAll("button")) {
      const usable = offered.get(each);
      if (usable) each.setAttribute("aria-disabled", String(!usable()));
    }
  };
  /** @param {string} due */
  const show = (due) => {
    const { view } = session;
    showing = due;
    element.dataset.notice = due;
    table.element.inert = due === "paused";
    notice?.remove();
    if (due === "stuck") notice = foot.appendChild(deadEnd(session, commands));
    else if (due === "paused") {
      notice = element.insertBefore(panel(t("Game paused"), "pause", clock, actions(mainOffer(commands.resume))), foot);
      // Whoever paused with the toolbar's button resumes with it.
      if (!document.activeElement?.matches('[data-tool="resume"]')) notice.querySelector("button")?.focus();
    } else if (due) {
      notice = element.insertBefore(ending(session, commands), foot);
      ended?.(notice, view);
      appear(notice, due === "won" ? Math.max(0, table.landsAt - performance.now()) : 0);
    }
  };
  return { element, foot, update };
}

/** An ending takes no input until it can be seen. @param {HTMLElement} notice @param {number} delay In ms. */
async function appear(notice, delay) {
  notice.style.animationDelay = `${delay}ms`;
  notice.inert = true;
  await Promise.allSettled(notice.getAnimations().map(({ finished }) => finished));
  notice.inert = false;
  // No button gets the focus, since the player may still be pressing Space.
  notice.focus();
}

/** Players believe in a dead end only once they have seen the whole stock, or asked for a hint. @param {View} view */
const atDeadEnd = (view) => view.stuck && (view.board?.stock === 0 || view.pass > 1 || Boolean(view.hint));

/** @type {WeakMap<Element, Command["usable"]>} A notice outlasts an outage, in which some of its buttons cannot work. */
const offered = new WeakMap();

/** @param {Command} command @param {"primary" | "quiet"} [kind] */
function offer({ label, run, usable }, kind) {
  const element = button(label, run, { kind });
  offered.set(element, usable);
  return element;
}

/** @param {Command} command */
const mainOffer = (command) => offer(command, "primary");

/** @param {string} title @param {string} emblem @param {Child[]} content */
const panel = (title, emblem, ...content) =>
  h("section", { class: "notice", tabindex: -1, "aria-label": title }, icon(emblem), h("h2", {}, title), content);

/** One main choice and a quiet one. The toolbar has the rest. @param {Session} session @param {Commands} commands */
function deadEnd(session, commands) {
  const review = { ...commands.resign, label: t("Give up and review"), run: () => giveUpAndReview(session) };
  const [main, other] = commands.new.withheld
    ? [session.allows("undo") && commands.undo, commands.resign].filter((way) => way !== false)
    : [commands.new, reviewable(session) ? review : commands.resign];
  announce(
    other
      ? t("Dead end: no move leads anywhere. {offer}, or {other}.", { offer: main.label, other: other.label })
      : t("Dead end: no move leads anywhere. {offer}.", { offer: main.label }),
  );
  return h(
    "section",
    { class: "banner", "aria-label": t("Dead end") },
    h("p", {}, h("strong", {}, t("Dead end.")), spaceAfter(t("Dead end.")), t("No move leads anywhere.")),
    actions(other && offer(other, "quiet"), mainOffer(main)),
  );
}

/** @param {Session} session @param {Commands} commands */
function ending(session, commands) {
  const { view } = session;
  const won = view.status === "won";
  const title = won ? t("You won!") : view.status === "timed_out" ? t("Time is up") : t("Game over");
  const { element, words } = result(view);
  announce(sentences(won ? title : `${title}.`, words));
  const again = session.allows("restart") && { ...commands.restart, label: won ? t("Play it again") : t("Try again") };
  const earned = won ? earnings(view) : null;
  const share = earned?.share && { label: t("Share"), icon: "link", run: earned.share };
  // The one next step: share a daily win, try a lost daily deal again, or else take a new deal.
  const main = share || (!won && view.deal.startsWith("daily-") && again) || commands.new;
  const others = [commands.new, again, !share && !session.offline && challenge(view)].flatMap((way) =>
    way && way !== main ? way : [],
  );
  return panel(
    title,
    won ? "trophy" : "flag",
    earned?.element,
    element,
    actions(mainOffer(main)),
    endingLinks(session, ...others.map(quietOffer)),
    won && accountOffer(),
  );
}

/** @param {Command} command */
function quietOffer(command) {
  const element = offer(command);
  element.className = "tool";
  element.prepend(icon(command.icon));
  return element;
}
