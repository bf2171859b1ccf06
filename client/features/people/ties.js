// What a player can do about someone else, on that person's profile.

/** @import { ProfileView } from "../../net/messages.js" */
import { newChallengePath } from "../../browser/links.js";
import { connection } from "../../browser/server.js";
import { numeral, t, tc } from "../../locales/text.js";
import { button, linkButton } from "../../ui/controls.js";
import { h, redraw } from "../../ui/dom.js";
import { unlessBarred } from "../../ui/players/barred.js";
import { playerName } from "../../ui/players/names.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { showRefusal, toast } from "../../ui/toast.js";

stylesheet("/features/people/people.css");

/** Challenge, Follow and Block. @param {ProfileView} profile */
export function tieButtons({ player: { id: player }, following, blocked }) {
  const element = h("div", { class: "ties" });
  /** @param {boolean} wanted */
  const follow = async (wanted) => {
    await connection.request("follow", { player, following: wanted });
    draw(wanted, false);
  };
  /** @param {boolean} wanted */
  const block = async (wanted) => {
    await connection.request("block", { player, blocked: wanted });
    draw(false, wanted);
    if (wanted) toast(t("Nothing from them will reach you. They are not told."));
  };
  /** @param {boolean} follows @param {boolean} blocks */
  const draw = (follows, blocks) =>
    redraw(
      element,
      !blocks && [
        unlessBarred(
          linkButton(tc("action", "Challenge"), newChallengePath(player), { kind: "primary", icon: "duel" }),
        ),
        button(follows ? t("Unfollow") : tc("a person", "Follow"), () => follow(!follows).catch(showRefusal)),
      ],
      button(
        blocks ? t("Unblock") : t("Block"),
        () => block(!blocks).catch(showRefusal),
        blocks ? {} : { kind: "quiet" },
      ),
    );
  draw(following, blocked);
  return element;
}

/** The score of the reader's duels against this player, if there have been any. @param {ProfileView} profile */
export function headToHead({ player, head_to_head: score }) {
  if (!score || !(score.won + score.lost + score.drawn)) return null;
  return h(
    "section",
    { class: "head-to-head", "aria-label": t("Head to head") },
    h("span", {}, t("You")),
    h("b", {}, `${numeral(score.won)} – ${numeral(score.lost)}`),
    playerName(player),
    score.drawn > 0 && h("small", {}, t("Drawn: {drawn}", { drawn: numeral(score.drawn) })),
  );
}
