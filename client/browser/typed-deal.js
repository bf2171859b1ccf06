// From what a player types or pastes in a field to the deal that they mean.

import { labelIn, labelOf } from "../game/deal-label.js";
import { t } from "../locales/text.js";
/** @import { Requests } from "../net/messages.js" */
import { dealIdIn } from "./links.js";
import { connection } from "./server.js";

const NO_DEAL = t(
  "Give a deal's number, such as 7, a daily deal's date, such as 2026-12-25, a link to a deal, or the label of one of your own, such as Altair 417.",
);

/**
 * The id of the deal that a number, a date, a label or a link stands for. Otherwise it rejects, saying why.
 * @param {string} text @param {AbortSignal | null} signal
 */
export async function dealTyped(text, signal = connection.screen) {
  const label = labelIn(text);
  if (label) return ownDealCalled(label, signal);
  const game = text.match(/\/(?:game|guide)\/(\w+)/)?.[1];
  const deal = game ? (await connection.request("game_info", { game }, { signal })).deal : dealIdIn(text);
  if (!deal) throw new Error(game ? t("That game's deal is not open to you.") : NO_DEAL);
  return deal;
}

/**
 * The server knows no labels, so this looks through the player's games, the last played first.
 * @param {string} label @param {AbortSignal | null} signal
 */
async function ownDealCalled(label, signal) {
  /** @type {Requests["list_games"]} */
  const wanted = {};
  do {
    const { games, next } = await connection.request("list_games", wanted, { signal });
    const found = games.find(({ deal }) => !/^(\d+$|daily-)/.test(deal) && labelOf(deal) === label);
    if (found) return found.deal;
    wanted.after = next;
  } while (wanted.after);
  throw new Error(
    t("None of your games is on deal {label}. For someone else's deal, ask them for its link.", { label }),
  );
}

/** The options that a pasted link names, as a query such as "?draw=3", or "". @param {string} text */
export function optionsIn(text) {
  const options = text.match(/(?<=[?&])(?:draw|scoring|passes)=\w+/g);
  return options ? `?${options.join("&")}` : "";
}
