// What follows an attempt: its rank, a challenge, the replay and the review.

import { navigate } from "../../../browser/address.js";
import { boardPath, dealPath, ghostPath, replayPath, reviewPath } from "../../../browser/links.js";
import { connection } from "../../../browser/server.js";
/** @import { Session } from "../../../game/session.js" */
/** @import { View } from "../../../net/messages.js" */
/** @import { Child } from "../../../ui/dom.js" */
import { isOfflineDeal } from "../../../game/views.js";
import { rich, t } from "../../../locales/text.js";
import { h } from "../../../ui/dom.js";
import { icon } from "../../../ui/icons.js";
import { copyLink } from "../../../ui/share.js";
import { styled } from "../../../ui/stylesheet.js";
import { toast } from "../../../ui/toast.js";

/** Whether the attempt can be reviewed once it has ended. @param {Session} session */
export const reviewable = (session) => session.view.moves > 0 && session.allows("restart");

/** @param {Session} session */
export async function giveUpAndReview(session) {
  session.play({ do: "resign" });
  await session.answered();
  const { status, game, attempt } = session.view;
  if (status === "resigned") navigate(reviewPath(game, attempt));
}

/** A restart ends an attempt without a notice. @param {View} ended */
export function offerReview({ game, attempt, moves, status }) {
  if (moves && status !== "won" && status !== "resigned")
    toast(t("Dealt again."), { label: t("Review that attempt"), run: () => navigate(reviewPath(game, attempt)) });
}

/** What a win has earned, and on a daily deal what shares it. The lines keep their room while they are asked for. @param {View} view */
export function earnings(view) {
  const [rank, chips] = [h("p", { class: "rank-line", role: "status" }), h("p", { class: "win-chips" })];
  if (view.practice || !(view.ranked || view.hints)) {
    rank.append(t("This game is not ranked."));
    return { element: rank };
  }
  const element = h("div", { class: "earnings" }, rank, chips);
  const shown = styled(import("../../boards/win.js"))
    // A contest has replaced the element with its own verdict.
    .then(({ showWin }) => (element.isConnected ? showWin(view, rank, chips) : null))
    .catch(() => element.remove());
  const share = async () => {
    const sharing = await shown;
    return sharing ? sharing() : copyLink(dealPath(view.deal, view.rules));
  };
  return { element, share: view.deal.startsWith("daily-") ? share : undefined };
}

/** A guest who has won has something to lose. */
export function accountOffer() {
  const link = h("a", { href: "/account" }, t("Make an account"));
  return (
    !connection.player?.account &&
    h("p", { class: "note" }, rich("{make_an_account} to keep your wins.", { make_an_account: link }))
  );
}

/** The quiet row at the foot of an ending's notice. @param {Session} session @param {Child[]} others More ways on. */
export function endingLinks(session, ...others) {
  const { game, attempt, deal, rules, status } = session.view;
  /** @param {string} label @param {string} name @param {string} href @param {string} [title] */
  const link = (label, name, href, title) =>
    h("a", { class: "tool", href, title, "aria-label": title }, icon(name), label);
  const question = status === "won" ? t("Review: how well did I play?") : t("Review: what went wrong?");
  return h(
    "div",
    { class: "ending-links" },
    reviewable(session)
      ? link(t("Review"), "review", reviewPath(game, attempt), question)
      : link(t("Replay"), "history", replayPath(game, attempt)),
    others,
    !isOfflineDeal(deal) && link(t("Leaderboard"), "trophy", boardPath(deal, rules)),
    session.offline && h("p", { class: "note until-saved" }, t("Kept on this device until the server is back.")),
  );
}

/** Copies a link by which a friend races this attempt's figures, which show no card. @param {View} view */
export const challenge = ({ game, attempt, deal, rules, moves, practice }) => ({
  label: t("Challenge"),
  icon: "link",
  run: () => copyLink(moves && !practice ? ghostPath(deal, rules, game, attempt) : dealPath(deal, rules)),
});
