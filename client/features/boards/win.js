// What a win has earned: a rank, a word on the par and, on a daily deal, the streak and a line to share.

/** @import { Calendar, View } from "../../net/messages.js" */
/** @import { Par } from "./par.js" */
import { dealPath } from "../../browser/links.js";
import { connection, rulebook } from "../../browser/server.js";
import { settings } from "../../browser/settings.js";
import { site } from "../../browser/site.js";
import { leadOf } from "../../game/ranking.js";
import { drawName, duration } from "../../game/words.js";
import { numeral, t } from "../../locales/text.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { houseFace } from "../../ui/players/house-faces.js";
import { publicLink, shareText } from "../../ui/share.js";
import { parOf, parText } from "./par.js";
import { readDaily, streakText } from "./today.js";

/** @typedef {Pick<View, "game" | "attempt" | "deal" | "rules" | "hints" | "high">} Win */
/** @typedef {{words: string, program?: boolean, first?: boolean}} Placing */

/**
 * Fills each line as its answer comes, so that a slow par does not hold up the rank.
 * @param {Win} win @param {HTMLElement} rankLine @param {HTMLElement} chips
 * @returns {Promise<(() => unknown) | null>} On a daily deal, what shares the win.
 */
export async function showWin(win, rankLine, chips) {
  const coming = parOf(win.deal, win.rules);
  const [placing, daily] = await Promise.all([placingOf(win), win.deal.startsWith("daily-") ? readDaily() : null]);
  rankLine.append(placing.words);
  if (daily?.streak) chips.append(h("a", { href: "/daily" }, icon("flame"), streakText(daily.streak)));
  coming.then((par) => {
    const words = par && (beats(win, par, placing) ? t("You beat the par") : parText(par));
    if (par) chips.append(h("span", {}, houseFace(par.best.level), words));
  });
  return daily && sharing(win, daily, placing, coming);
}

/** For a daily win whose notice has gone. @param {Win} win @param {Calendar} daily */
export const sharingLater = async (win, daily) => sharing(win, daily, await placingOf(win), parOf(win.deal, win.rules));

/** @param {Win} win @returns {Promise<Placing>} */
async function placingOf({ game, attempt, deal, rules, hints }) {
  const { results } = await connection.request("game_info", { game });
  if (results.some((result) => result.attempt === attempt && result.program))
    return { words: t("Too fast for a person, so marked as a program."), program: true };
  if (hints) return { words: t("With hints, so not ranked.") };
  for (const board of /** @type {const} */ (["first", "best"])) {
    const { own, total } = await connection.request("leaderboard", { deal, rules, board, programs: false });
    if (!own) continue;
    const [first, isThis] = [board === "first", own.game === game && own.attempt === attempt];
    if (isThis || !first) return { words: rankWords(isThis, first, own.rank, total), first };
  }
  return { words: t("This game is not ranked.") };
}

/** @param {boolean} isThis Whether this win is the one on the board. @param {boolean} first @param {number} place @param {number} players */
function rankWords(isThis, first, place, players) {
  if (!isThis) return t("Your best still stands.");
  if (!first) return t("Your best on this deal so far.");
  if (players === 1) return t("You are the first on this board.");
  return t("Rank {rank} of {total}", { rank: numeral(place), total: numeral(players) });
}

/** A win with help beats nobody. @param {Win} win @param {Par} par @param {Placing} placing */
const beats = (win, { best }, { program }) =>
  !program && !win.hints && (leadOf(rulebook, win.high, best)?.lead ?? 0) > 0;

/**
 * Returns what shares the win: figures only. It waits for nothing, since a browser shares only straight after a press.
 * @param {Win} win @param {Calendar} daily @param {Placing} placing @param {Promise<Par | null>} coming
 */
function sharing(win, { streak, days }, placing, coming) {
  const day = win.deal.replace("daily-", "");
  const counted = !placing.program && days.some((each) => each.day === day && each.on_the_day);
  let beatPar = false;
  coming.then((par) => {
    beatPar = par !== null && beats(win, par, placing);
  });
  return () => {
    const phrases = [
      `${site.name} ${day}`,
      drawName(win.rules.draw),
      settings.showTime ? t("Won in {time}", { time: duration(win.high.elapsed_ms) }) : t("Won"),
      placing.first && t("First attempt"),
      win.hints > 0 && t("With hints"),
      placing.program && t("Played by a program"),
      beatPar && t("Beat the par"),
      counted && streak > 1 && streakText(streak),
    ];
    return shareText(`${phrases.filter(Boolean).join(" · ")} ${publicLink(dealPath(win.deal, win.rules))}`);
  };
}
