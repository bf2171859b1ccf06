// What a win has earned, for its notice: a rank, the par and, on a daily deal, the streak and a line to share.

/** @import { Calendar, HouseMark, View } from "../../net/messages.js" */
import { dealPath } from "../../browser/links.js";
import { connection } from "../../browser/server.js";
import { settings } from "../../browser/settings.js";
import { site } from "../../browser/site.js";
import { drawName, duration } from "../../game/words.js";
import { numeral, sentences, t, tn } from "../../locales/text.js";
import { button, dotted } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { publicLink, shareText } from "../../ui/share.js";
import { localDay } from "./calendar.js";
import { bestFirst, houseMarks, lead } from "./par.js";

/** @typedef {Pick<View, "game" | "attempt" | "deal" | "rules" | "hints" | "high">} Win */
/** @typedef {{words: string, program?: boolean, first?: boolean}} Standing */

/**
 * Fills each place as its answer comes, so a slow par holds up no rank.
 * @param {Win} win @param {{rank: HTMLElement, par: HTMLElement, daily: HTMLElement | false}} places
 */
export async function showWin(win, { rank, par, daily }) {
  const coming = houseMarks(win.deal, win.rules);
  const standing = await standingOf(win);
  rank.append(standing.words);
  const showPar = async () => par.append(parWords(win, await coming, standing));
  await Promise.all([showPar(), daily && showDaily(daily, win, coming, standing)]);
}

/** @param {Win} win @returns {Promise<Standing>} */
async function standingOf({ game, attempt, deal, rules, hints }) {
  const { results } = await connection.request("game_info", { game });
  if (results.some((result) => result.attempt === attempt && result.program))
    return {
      words: t("Faster than a person can play, so marked as a program: no medal, record or streak."),
      program: true,
    };
  if (hints) return { words: t("With hints, so not ranked.") };
  for (const board of /** @type {const} */ (["first", "best"])) {
    const { own, total } = await connection.request("leaderboard", { deal, rules, board, programs: false });
    if (!own) continue;
    const [first, isThis] = [board === "first", own.game === game && own.attempt === attempt];
    if (isThis || !first) return { words: rankWords(isThis, first, own.rank, total), first };
  }
  return { words: t("This game is not ranked.") };
}

/** @param {boolean} isThis @param {boolean} first @param {number} place @param {number} players */
function rankWords(isThis, first, place, players) {
  const figures = { rank: numeral(place), total: numeral(players) };
  if (!isThis)
    return players > 1 ? t("Your best still stands, at rank {rank} of {total}", figures) : t("Your best still stands.");
  if (players === 1) return first ? t("You are the first on this board.") : t("Your best on this deal so far.");
  return first
    ? t("Rank {rank} of {total} among first attempts", figures)
    : t("Rank {rank} of {total} among best attempts", figures);
}

/** A win with help beats nobody. @param {Win} win @param {HouseMark[]} marks @param {Standing} standing */
const beaten = (win, marks, { program }) =>
  program || win.hints ? 0 : marks.filter((mark) => lead(win.high, mark) > 0).length;

/** @param {Win} win @param {HouseMark[]} marks @param {Standing} standing */
function parWords(win, marks, standing) {
  const [best] = bestFirst(marks);
  if (!best) return t("The par could not be worked out just now.");
  const par = best.won
    ? settings.showTime
      ? t("Par is a win in {time}.", { time: duration(best.elapsed_ms) })
      : t("Par is a win.")
    : tn("Par is {count} card.", "Par is {count} cards.", best.foundation_cards);
  const count = beaten(win, marks, standing);
  if (!count) return sentences(par, t("It is the best of the five house programs."));
  const all = count === marks.length;
  return sentences(
    par,
    all ? t("You beat all five house programs.") : t("You beat {count} of the five house programs.", { count }),
  );
}

/** @param {number} days */
const streakWords = (days) => tn("{count}-day streak", "{count}-day streak", days);

/** @param {HTMLElement} place @param {Win} win @param {Promise<HouseMark[]>} coming @param {Standing} standing */
async function showDaily(place, win, coming, standing) {
  const daily = await connection.request("daily", { today: localDay() });
  const link = h("a", { href: "/daily" }, daily.streak ? streakWords(daily.streak) : t("No streak yet"));
  place.append(link, ...sharing(win, daily, coming, standing));
}

/** For a daily win whose notice has gone. @param {Win} win @param {Calendar} daily */
export const sharingLater = async (win, daily) =>
  sharing(win, daily, houseMarks(win.deal, win.rules), await standingOf(win));

/**
 * A button, and the line that it shares: figures only.
 * @param {Win} win @param {Calendar} daily @param {Promise<HouseMark[]>} coming @param {Standing} standing
 */
function sharing(win, { streak, days }, coming, standing) {
  const day = win.deal.replace("daily-", "");
  const counted = !standing.program && days.some((each) => each.day === day && each.on_the_day);
  const line = h("p", { class: "share-line" });
  /** @param {HouseMark[]} marks */
  const write = (marks) => {
    const count = beaten(win, marks, standing);
    const phrases = [
      `${site.name} ${day}`,
      drawName(win.rules.draw),
      settings.showTime ? t("Won in {time}", { time: duration(win.high.elapsed_ms) }) : t("Won"),
      standing.first && t("First attempt"),
      win.hints > 0 && t("With hints"),
      standing.program && t("Played by a program"),
      count > 0 && t("Beat {count} of 5 programs", { count }),
      counted && streak > 1 && streakWords(streak),
    ];
    line.replaceChildren(h("span", {}, dotted(...phrases)));
  };
  write([]);
  coming.then(write);
  const share = () => shareText(`${line.textContent} ${publicLink(dealPath(win.deal, win.rules))}`);
  return [button(t("Share"), share, { icon: "link" }), line];
}
