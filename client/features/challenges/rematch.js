/** @import { DuelView } from "../../net/messages.js" */
import { navigate } from "../../browser/address.js";
import { newChallengePath } from "../../browser/links.js";
import { t } from "../../locales/text.js";
import { button, dotted } from "../../ui/controls.js";
import { h, redraw, setText } from "../../ui/dom.js";
import { unlessBarred } from "../../ui/players/barred.js";
import { isolated, plainName } from "../../ui/players/names.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { showRefusal } from "../../ui/toast.js";
import { followInbox, items } from "../inbox/inbox.js";
import { challengeTerms } from "../inbox/items.js";
import { acceptChallenge, sendChallenge } from "./sending.js";

stylesheet("/features/challenges/challenges.css");

/**
 * The button that challenges a live opponent again, or accepts their challenge, and the line that tells of theirs.
 * @param {DuelView} duel @param {boolean | null} rated Null if the duel does not show what was agreed, so the player is asked.
 * @param {AbortSignal} signal
 */
export function rematch({ opponent: { player }, draw }, rated, signal) {
  const theirs = () =>
    items().flatMap((item) => (item.kind === "challenge" && item.player?.id === player.id ? item : []))[0];
  const ask = async () => {
    if (theirs()) return acceptChallenge(theirs().challenge);
    if (rated === null) return navigate(newChallengePath(player.id, draw));
    return sendChallenge({ player: player.id, draw: draw === 3 ? 3 : 1, rated });
  };
  const press = async () => {
    control.disabled = true;
    await ask().catch(showRefusal);
    control.disabled = false;
  };
  const control = unlessBarred(button("", press, { kind: "primary" }));
  const line = unlessBarred(h("small", { role: "status", "data-rematch": player.id }));
  const wish = t("{name} wants a rematch", { name: isolated(plainName(player)) });
  followInbox(() => {
    setText(control, theirs() ? t("Accept the rematch") : t("Rematch"));
    redraw(line, theirs() && dotted(wish, ...challengeTerms(theirs())));
  }, signal);
  return { control, line };
}
