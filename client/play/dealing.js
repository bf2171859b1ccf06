// Finding the game to play, or dealing one.

/** @import { Message, Rules, View } from "../protocol.js" */
import { connection, refusedAs } from "../connection.js";
import { recall } from "../storage.js";
import { toast } from "../ui/toast.js";

/** @typedef {{rules: Rules, winnable: boolean}} Choice */

/** What the player last chose under New Game. @returns {Choice} */
export const lastChoice = () => ({
  rules: { draw: 1, scoring: "standard", passes: null },
  winnable: true,
  .../** @type {Partial<Choice> | null} */ (recall("choice")),
});

/** @param {string} game @returns {Promise<View>} */
export const openGame = (game) => connection.request("open_game", { game });

/** An unproven deal is no way round a rate limit or a lost database. @param {Message} refusal */
const unlessSolverFailed = ({ code, cause }) => code === "rate_limited" || cause === "database";

/** @param {Choice} choice @returns {Promise<View>} */
export async function dealFresh({ rules, winnable }) {
  if (!winnable) return connection.request("new_game", { rules });
  try {
    return await connection.request("new_game", { rules, winnable }, { patient: unlessSolverFailed });
  } catch (error) {
    if (!refusedAs(error, "unavailable")) throw error;
    const view = await dealFresh({ rules, winnable: false });
    toast("No proven deal was ready, so this one may not be winnable.");
    return view;
  }
}

/** The player's last unfinished game, or else a fresh deal. */
export async function resumeOrDeal() {
  return (await unfinished({})) ?? dealFresh(lastChoice());
}

/** The player's unfinished game on this deal and options, or else a new one. @param {string} deal @param {object} rules @returns {Promise<View>} */
export async function resumeDeal(deal, rules) {
  return (await unfinished({ deal, rules })) ?? connection.request("new_game", { deal, rules });
}

/** @param {object} filter */
async function unfinished(filter) {
  const { games } = await connection.request("list_games", { ...filter, status: "unfinished" });
  try {
    return games.length ? await openGame(games[0].game) : null;
  } catch (error) {
    // One bad game must not keep its player from all others.
    if (!refusedAs(error, "damaged", "server_error")) throw error;
    toast("Your last game could not be opened, so this is a new one.");
    return null;
  }
}
