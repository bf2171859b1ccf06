// The two games of a duel, side by side on one time line.

/** @import { DuelView, ReplayStep, Rival, Side } from "../../net/messages.js" */
import { replayPath, reviewPath } from "../../browser/links.js";
import { connection } from "../../browser/server.js";
import { settings } from "../../browser/settings.js";
import { cardCount, duration } from "../../game/words.js";
import { t } from "../../locales/text.js";
import { refusedAs } from "../../net/refusal.js";
import { Table } from "../../table/table.js";
import { button, dotted, iconLink, linkButton, tag } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { houseFace } from "../../ui/players/house-faces.js";
import { showRefusal } from "../../ui/toast.js";
import { isMe } from "../contest/words.js";
import { costOf } from "../replay/gate.js";
import { stepsPlayed } from "../replay/steps.js";
import { timeLine } from "./time-line.js";
import { isClosed, isolatedName, kindTag, profileLink, ratingText } from "./words.js";

/** One player's figures, and their table. */
class Half {
  /** @type {ReplayStep[]} */
  steps = [];
  #felt = h("div", { class: "felt", hidden: true });
  #heading;
  /** @type {Table | undefined} */
  #table;

  /** @param {Side | Rival} side @param {DuelView} duel */
  constructor(side, duel) {
    this.side = side;
    const { foundation_cards: cards, elapsed_ms } = side;
    const labels =
      "house" in side ? [h("span", {}, ratingText(side)), kindTag(duel)] : isMe(side) && tag(t("You"), "open");
    const figures = dotted(cardCount(cards), cards > 0 && settings.showTime && duration(elapsed_ms));
    const face = "level" in side && side.level ? houseFace(side.level) : null;
    const name = h("div", { class: "duellist" }, face, h("h2", {}, profileLink(side)), labels);
    this.#heading = h("header", {}, h("div", {}, name, h("p", {}, figures)));
    this.element = h("section", {}, this.#heading, this.#felt);
  }

  /** @param {AbortSignal} signal */
  async load(signal) {
    const { game } = this.side;
    const steps = game && (await stepsPlayed(game, 1).catch(unlessGone));
    if (!game || !steps) return this.element.append(h("p", { class: "note" }, t("This game is no longer there.")));
    // The time line ends with the last card played, however long a clock ran on.
    this.steps = steps.filter(({ action }, index) => !index || (action && action.do !== "resign"));
    this.#felt.hidden = false;
    this.#table = new Table(this.#felt, signal);
    const label = t("Replay: {name}", { name: isolatedName(this.side) });
    this.#heading.append(iconLink(label, "history", replayPath(game, 1)));
  }

  /** @param {number} ms */
  showAt(ms) {
    const view = this.steps.findLast(({ view }, index) => !index || view.elapsed_ms <= ms)?.view;
    if (view && view !== this.#table?.view) this.#table?.show(view);
  }
}

/** @param {unknown} error */
function unlessGone(error) {
  if (!refusedAs(error, "not_found", "damaged")) throw error;
  return null;
}

/** Call `open` once `element` is in the page. @param {DuelView} duel @param {AbortSignal} signal */
export function bothGames(duel, signal) {
  const { own, opponent, game } = duel;
  const halves = [new Half(own, duel), new Half(opponent, duel)];
  const foot = h("div", { class: "duel-foot" });
  const element = h("div", { class: "duel-games" }, ...halves.map((half) => half.element), foot);
  const review = linkButton(t("Review"), reviewPath(game, 1), { kind: "quiet", icon: "review" });
  review.hidden = !own.foundation_cards || isClosed(duel);

  const load = async () => {
    foot.replaceChildren();
    await Promise.all(halves.map((half) => half.load(signal)));
    review.hidden &&= !halves[0].steps.at(-1)?.view.moves;
    const end = Math.max(...halves.map(({ steps }) => steps.at(-1)?.view.elapsed_ms ?? 0));
    const show = (/** @type {number} */ ms) => {
      for (const half of halves) half.showAt(ms);
    };
    foot.append(timeLine(end, show, signal));
  };
  /** An onlooker may not be allowed to see the deal, or may lose their first attempt by seeing it. */
  const open = async () => {
    const games = isMe(own) ? [] : [own.game, opponent.game].filter((game) => game !== null);
    const found = await Promise.all(games.map((game) => connection.request("game_info", { game }).catch(unlessGone)));
    const infos = found.filter((info) => info !== null);
    const cost = costOf(...infos);
    if (isClosed(duel) || infos.some((info) => info.closed)) {
      const why = t("This deal is still in use in duels. It is open only to those who have finished one on it.");
      return foot.append(h("p", {}, why));
    }
    if (!cost) return load();
    foot.append(
      h("p", {}, cost),
      button(t("Watch anyway"), () => load().catch(showRefusal), { icon: "eye" }),
    );
  };
  return { element, review, open: () => open().catch(showRefusal) };
}
