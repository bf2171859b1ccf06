// What lies over the table when play cannot simply go on: a pause, a dead end, a win or a loss.

/** @import { View } from "../protocol.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Command, Commands } from "./commands.js" */
/** @import { Session } from "./session.js" */
import { FOUNDATIONS } from "../table/piles.js";
import { actions, button, figures, iconButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { announce } from "../ui/toast.js";
import { duration, signed } from "../words.js";
import { giveUpAndReview, rankLine, reviewable, waysOn } from "./aftermath.js";

/**
 * @param {Session} session @param {Table} table @param {Commands} commands
 * @param {(notice: HTMLElement, view: View) => void} [ended]
 */
export function notices(session, table, commands, ended) {
  const element = h("div", { class: "notices" });
  let showing = "";
  const update = () => {
    const { view } = session;
    const due = view.status === "playing" ? (atDeadEnd(view) ? "stuck" : "") : view.status;
    if (due === showing) return;
    showing = due;
    element.dataset.notice = due;
    table.element.inert = due === "paused";
    element.replaceChildren();
    if (due === "stuck") element.append(deadEnd(session, commands));
    else if (due) {
      const notice = element.appendChild(due === "paused" ? paused(commands) : ending(session, table, commands));
      if (hasEnded(view)) ended?.(notice, view);
      notice.style.animationDelay = `${due === "won" ? Math.max(0, table.landsAt - performance.now()) : 0}ms`;
      // At an ending no button has the focus, since the player may still be pressing Space.
      const first = due === "paused" ? notice.querySelector("button") : notice;
      if (!document.querySelector("dialog[open]")) first?.focus();
    }
  };
  return { element, update };
}

/** @param {{status: string}} game */
export const hasEnded = ({ status }) => status !== "playing" && status !== "paused";

/** Players believe in a dead end only once they have seen the whole stock, or asked for a hint. @param {View} view */
const atDeadEnd = (view) => view.stuck && (view.board?.stock === 0 || view.pass > 1 || Boolean(view.hint));

/** @param {Command} command */
const offer = ({ label, run }) => button(label, run);
/** @param {Command} command */
const mainOffer = ({ label, run }) => button(label, run, { kind: "primary" });

/** @param {string} title @param {string} emblem @param {Child[]} content */
const panel = (title, emblem, ...content) =>
  h("section", { class: "notice", tabindex: -1, "aria-label": title }, icon(emblem), h("h2", {}, title), content);

/** @param {Commands} commands */
const paused = (commands) =>
  panel("Game paused", "pause", h("p", {}, "The clock has stopped."), actions(mainOffer(commands.resume)));

/** @param {Session} session @param {Commands} commands */
function deadEnd(session, commands) {
  const ways = /** @type {const} */ (["undo", "restart", "resign"]).filter((name) => session.allows(name));
  const choices = actions(
    ...ways.map((name) => offer(commands[name])),
    reviewable(session) && button("Give up and review", () => giveUpAndReview(session)),
    !commands.new.withheld && mainOffer(commands.new),
  );
  const labels = [...choices.children].map((choice) => choice.textContent);
  announce(`Dead end: no move leads anywhere. Your choices: ${labels.join(", ")}.`);
  /** @type {HTMLElement} */
  const banner = h(
    "section",
    { class: "banner", "aria-label": "Dead end" },
    h("p", {}, h("strong", {}, "Dead end."), " No move leads anywhere."),
    choices,
    iconButton("Dismiss", "close", () => banner.remove()),
  );
  return banner;
}

/** @param {Session} session @param {Table} table @param {Commands} commands */
function ending(session, table, commands) {
  const { status, score, elapsed_ms, moves } = session.view;
  const won = status === "won";
  const home = FOUNDATIONS.flatMap((pile) => table.piles[pile]).length;
  const title = won ? "You won!" : status === "timed_out" ? "Time is up" : "Game over";
  announce(`${title} Score ${score}, time ${duration(elapsed_ms)}, ${moves} moves.`);
  const again = { ...commands.restart, label: won ? "Play it again" : "Try again" };
  return panel(
    title,
    won ? "trophy" : "flag",
    won ? rankLine(session.view) : h("p", {}, `${home} of 52 cards reached the foundations.`),
    figures({ Score: signed(score), Time: duration(elapsed_ms), Moves: moves }),
    actions(mainOffer(commands.new), session.allows("restart") && offer(again)),
    waysOn(session),
  );
}
