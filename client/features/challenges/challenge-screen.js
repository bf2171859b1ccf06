/** @import { ChallengeView } from "../../net/messages.js" */
/** @import { Child } from "../../ui/dom.js" */
/** @import { Screen } from "../../ui/page.js" */
import { navigate } from "../../browser/address.js";
import { challengePath, contestPath } from "../../browser/links.js";
import { connection } from "../../browser/server.js";
import { rich, t } from "../../locales/text.js";
import { actions, button, dotted, linkButton } from "../../ui/controls.js";
import { h, redraw } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { setTitle } from "../../ui/page.js";
import { barredNote, unlessBarred } from "../../ui/players/barred.js";
import { playerLink } from "../../ui/players/names.js";
import { shareControl } from "../../ui/share-control.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { guardTaps } from "../../ui/taps.js";
import { showRefusal } from "../../ui/toast.js";
import { nowOrNever, whenShown } from "../contest/now-or-never.js";
import { isMe } from "../contest/words.js";
import { challengeTerms } from "../inbox/items.js";
import { stopWaiting } from "./sending.js";

stylesheet("/features/challenges/challenges.css");

/** @typedef {{title: string | Child[], note?: string, ways: Child[], waits?: boolean}} Scene */
/** @typedef {{accept: () => void, refuse: () => void}} Answers */

/**
 * `/challenge/ID`. The server starts the duel while the sender has the challenge open, so this screen has it open only
 * while it is in sight.
 * @param {Screen} screen
 */
export async function show({ main, params: { challenge }, signal }) {
  guardTaps();
  const sheet = h("div", { class: "page narrow challenge" });
  let [turnedAround, asking] = [false, false];

  /** @param {ChallengeView} view */
  const take = (view) => {
    if (signal.aborted || view.challenge !== challenge) return;
    if (view.duel) return navigate(contestPath({ kind: "duel", id: view.duel }), { replace: true });
    redraw(sheet, content(view, sceneOf(view, answers, turnedAround)));
    setTitle(String(sheet.querySelector("h1")?.textContent));
  };
  /** @param {"challenge_accept" | "challenge_decline"} type */
  const answer = async (type) => {
    if (asking) return;
    asking = true;
    const reply = await nowOrNever(type, { challenge }).catch(showRefusal);
    asking = false;
    if (!reply) return;
    // Accepting can make this player the one who waits, by which time they may have gone.
    if (signal.aborted || document.hidden) stopWaiting(challenge);
    turnedAround = true;
    if (reply.type === "challenge") take(reply);
    else if (!signal.aborted)
      navigate(contestPath({ kind: "duel", id: reply.duel }), { replace: true, handover: reply });
  };
  /** @type {Answers} */
  const answers = { accept: () => answer("challenge_accept"), refuse: () => answer("challenge_decline") };

  let inSight = new AbortController();
  const open = () => {
    inSight.abort();
    inSight = new AbortController();
    return connection.request("challenge_open", { challenge }, { signal: inSight.signal }).then(take);
  };
  const close = () => {
    inSight.abort();
    stopWaiting(challenge);
  };
  await whenShown(signal);
  signal.addEventListener("abort", close);
  connection.on("challenge", take, signal);
  connection.on("reconnect", () => document.hidden || open().catch(showRefusal), signal);
  document.addEventListener("visibilitychange", () => (document.hidden ? close() : open().catch(showRefusal)), {
    signal,
  });
  main.append(sheet);
  await open();
}

/** @param {ChallengeView} view @param {Scene} scene */
const content = (view, { title, note, ways, waits }) => [
  h("div", { class: "emblem", "data-waits": waits }, icon("duel")),
  h("div", { role: "status" }, h("h1", {}, title), h("p", { class: "terms" }, dotted(...challengeTerms(view)))),
  waits && !view.receiver && shareControl({ label: t("Link to this challenge"), path: challengePath(view.challenge) }),
  note ? h("p", { class: "note" }, note) : null,
  barredNote(),
  actions(...ways),
];

/** @param {ChallengeView} view @param {Answers} answers @param {boolean} turnedAround @returns {Scene} */
function sceneOf({ state, sender, receiver }, { accept, refuse }, turnedAround) {
  const [isSender, isReceiver] = [isMe({ player: sender }), !receiver || isMe({ player: receiver })];
  const name = playerLink(isSender && receiver ? receiver : sender);
  if (state === "open" && isSender) {
    return {
      title: receiver ? rich("Waiting for {name}", { name }) : t("Waiting for an opponent"),
      note: turnedAround
        ? t("They are away, so it has gone to their inbox. It starts when you are both here.")
        : t("It starts when you are both here. If they accept while you are away, your inbox will say so."),
      ways: [button(t("Cancel the challenge"), refuse)],
      waits: true,
    };
  }
  if (state === "open" && isReceiver) {
    const yes = unlessBarred(button(t("Accept"), accept, { kind: "primary" }));
    return { title: rich("{name} challenges you", { name }), ways: [receiver && button(t("Decline"), refuse), yes] };
  }
  const titles = {
    open: t("Someone else has accepted"),
    accepted: t("Someone else has accepted"),
    declined: isSender ? rich("{name} has declined", { name }) : t("You have declined"),
    cancelled: t("This challenge was cancelled"),
    expired: t("This challenge has expired"),
  };
  return { title: titles[state], ways: [linkButton(t("Back to the table"), "/", { kind: "primary" })] };
}
