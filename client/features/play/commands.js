// Everything that a button or a key can ask for, in one list.

import { dealPath } from "../../browser/links.js";
/** @import { Session } from "../../game/session.js" */
/** @import { Action } from "../../net/messages.js" */
import { t, tc } from "../../locales/text.js";
import { ask } from "../../ui/dialog.js";
import { copyLink } from "../../ui/share.js";
import { openSettings } from "../settings/settings-dialog.js";
import { askForHint, askForPeek, followGuard } from "./hints.js";
import { openNewGame } from "./new-game.js";

/** @typedef {{label: string, icon: string, run: () => unknown, withheld?: boolean, usable?: () => boolean}} Command A withheld command has no button and no key. */
/** @typedef {Record<keyof ReturnType<typeof commandsFor>, Command>} Commands A command that is a game action has the name of that action. */

/** @typedef {{title: string, givingUp?: () => string}} Billing What a contest's table is called, and what giving up would mean now. */

/** @param {Session} session @param {Billing | undefined} contest @param {() => void} showKeys */
export function commandsFor(session, contest, showKeys) {
  const [raced, { offline }] = [Boolean(contest), session];
  const play = (/** @type {Action["do"]} */ verb) => () => session.play({ do: verb });
  /** A game action. If it needs the server during an outage, its question is skipped and the player is told why it must wait. @param {Action["do"]} verb @param {() => unknown} [askFirst] */
  const action = (verb, askFirst = play(verb)) => ({
    run: () => (session.allows(verb) && session.needsServer(verb) ? play(verb) : askFirst)(),
    usable: () => session.offers(verb),
  });
  const isGuarded = followGuard(session);
  const restart = async () => {
    const question = t("The same cards are dealt again. Score, moves and time start afresh.");
    if (!session.underWay || (await ask(t("Restart this deal?"), question, { yes: t("Restart") })))
      session.play({ do: "restart" });
  };
  const resign = async () => {
    const cost = contest?.givingUp?.() ?? t("This ends the attempt, as a loss.");
    if (await ask(t("Give up this game?"), cost, { yes: t("Give Up") })) session.play({ do: "resign" });
  };
  const share = () => copyLink(dealPath(session.view.deal, session.view.rules));
  const broadcast = () => copyLink(`/game/${session.view.game}`);
  return {
    new: { label: t("New Game"), icon: "new", run: () => openNewGame(session), withheld: raced },
    restart: { label: t("Restart"), icon: "restart", ...action("restart", restart), withheld: raced },
    resign: { label: t("Give Up"), icon: "flag", ...action("resign", resign) },
    undo: { label: t("Undo"), icon: "undo", ...action("undo") },
    redo: { label: t("Redo"), icon: "redo", ...action("redo") },
    hint: { label: t("Hint"), icon: "hint", ...action("hint", () => askForHint(session)), withheld: raced || offline },
    peek: {
      label: t("Peek"),
      icon: "eye",
      ...action("hint", () => askForPeek(session)),
      get withheld() {
        return raced || offline || isGuarded();
      },
    },
    auto_move: { label: t("Auto-Move"), icon: "auto", ...action("auto_move") },
    finish: { label: t("Finish"), icon: "finish", ...action("finish") },
    pause: { label: t("Pause"), icon: "pause", ...action("pause"), withheld: raced },
    resume: { label: t("Resume"), icon: "play", ...action("resume") },
    draw: { label: tc("action", "Draw"), icon: "cards", ...action("draw") },
    share: { label: t("Copy link to this deal"), icon: "link", run: share, withheld: raced || offline },
    broadcast: { label: t("Copy link to watch me"), icon: "eye", run: broadcast, withheld: raced || offline },
    keys: { label: t("Keyboard"), icon: "keys", run: showKeys },
    settings: { label: t("Settings"), icon: "settings", run: openSettings },
  };
}
