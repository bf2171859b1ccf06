/** @import { Session } from "../../game/session.js" */
/** @import { Advice } from "../../net/messages.js" */

import { connection } from "../../browser/server.js";
import { changeSettings, settings } from "../../browser/settings.js";
import { percent } from "../../game/words.js";
import { hintReason } from "../../locales/from-server.js";
import { sentences, t, tn } from "../../locales/text.js";
import { ask } from "../../ui/dialog.js";
import { toast } from "../../ui/toast.js";
import { advise } from "./narration.js";

const SLOW_MS = 500;
const WEAKER = t("This server runs a lighter engine.");

const HINT = {
  action: /** @type {const} */ ({ do: "hint", fair: true }),
  question: t("Take a hint?"),
  warning: t("An attempt that uses a hint stays off this deal's leaderboards."),
  yes: t("Show hint"),
  waiting: t("Weighing the moves…"),
};
const PEEK = {
  action: /** @type {const} */ ({ do: "hint" }),
  question: t("Take a peek?"),
  warning: sentences(t("A peek is a hint that looks at the hidden cards."), HINT.warning),
  yes: t("Peek"),
  waiting: t("Looking for a way to win…"),
};

/** The engine's hint, which goes by what the player has seen. @param {Session} session */
export const askForHint = (session) => askFor(HINT, session);

/** The solver's, which sees every card. @param {Session} session */
export const askForPeek = (session) => askFor(PEEK, session);

/**
 * Today's daily deal keeps its hidden cards from a player who has not won it. Until the server has said, any daily deal may.
 * @param {Session} session @returns {() => boolean} Whether a peek would be refused.
 */
export function followGuard(session) {
  const { deal } = session.view;
  let guarded = deal.startsWith("daily-");
  let askedIn = 0;
  // A win can only lift the guard for a later attempt, so each attempt asks once.
  const check = async () => {
    if (!guarded || askedIn === session.view.attempt) return;
    askedIn = session.view.attempt;
    const info = await connection.request("deal_info", { deal }, { signal: session.signal }).catch(() => null);
    if (info) guarded = info.guarded;
  };
  check();
  session.on("change", check);
  return () => guarded;
}

/** @param {typeof HINT | typeof PEEK} kind @param {Session} session */
async function askFor({ action, question, warning, yes, waiting }, session) {
  const { ranked, hints } = session.view;
  if (ranked && !hints && settings.hintWarning && session.allows("hint")) {
    const answer = await ask(question, warning, { always: t("Always allow"), once: yes });
    if (!answer) return;
    if (answer === "always") changeSettings({ hintWarning: false });
  }
  session.play(action);
  if (session.stalled) return;
  const slow = setTimeout(() => toast(waiting), SLOW_MS);
  await session.answered();
  clearTimeout(slow);
}

/** @param {Advice} hint @param {() => unknown} newGame @param {{label: string, run: () => unknown, withheld?: boolean}} peek It is offered beside the hint. */
export function tellHint({ action, reason, chance, full_strength }, newGame, peek) {
  const odds = chance && t("Chance of winning: {percent}.", { percent: percent(chance) });
  const text = sentences(
    action && advise(action),
    reason && hintReason(reason),
    odds,
    full_strength === false && WEAKER,
  );
  const deeper = !peek.withheld && { label: peek.label, run: peek.run, aside: true };
  toast(text, deeper, !action && { label: t("Deal another"), run: newGame });
}

/**
 * Says what the peek found, and no more about it than the server has proved.
 * @param {Session} session @param {Advice} hint @param {() => unknown} newGame
 */
export function tellPeek(session, { action, verdict, undos }, newGame) {
  const advice = action ? advise(action) : t("No move leads anywhere from here.");
  if (verdict === "winnable") toast(sentences(advice, t("This leads to a win.")));
  else if (verdict !== "unwinnable")
    toast(action ? sentences(advice, t("It looks best, but the solver cannot tell whether it wins.")) : advice);
  else if (undos === 0) {
    const never = session.view.practice
      ? t("This practice game was lost before it began.")
      : t("With these options, this deal could never be won.");
    toast(sentences(never, action && advice), { label: t("Deal another"), run: newGame });
  } else if (!undos) toast(sentences(t("This game cannot be won from here."), advice));
  else {
    const run = () => {
      for (let step = 0; step < undos; step++) session.play({ do: "undo" });
    };
    toast(t("This game can no longer be won."), {
      label: tn("Go back {count} move", "Go back {count} moves", undos),
      run,
    });
  }
}
