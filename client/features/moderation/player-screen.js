/** @import { MemberView, Named, RankedResult, Replies } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */

import { replayPath } from "../../browser/links.js";
import { connection } from "../../browser/server.js";
import { cardCount, dealName, duration, moveCount } from "../../game/words.js";
import { rich, t } from "../../locales/text.js";
import { actions, button, dotted } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { Listing } from "../../ui/lists/listing.js";
import { playerName } from "../../ui/players/names.js";
import { showRefusal } from "../../ui/toast.js";
import { codeField } from "../account/codes.js";
import { passwordField } from "../account/fields.js";
import { loggedReasonField, reasonField } from "../account/reasons.js";
import { input, note, openForm } from "../account/request-form.js";
import { moderationPage, momentText, row, rows } from "./frame.js";
import { revoke } from "./invitations-screen.js";
import { invitationName, memberTags, summaryOf } from "./words.js";

/** `/moderation/player/ID`. @param {Screen} screen */
export async function show({ main, params: { player } }) {
  const about = h("section", { class: "member" });
  const read = async () =>
    about.replaceChildren(...member(await connection.request("mod_player", { player }), changed));
  /** @param {string} news */
  const changed = (news) => {
    Promise.all([read(), results.refresh()]).catch(showRefusal);
    return news;
  };
  /** @param {Replies["mod_results"][]} pages */
  const draw = (pages) => {
    const listed = pages.flatMap((page) => page.results).map((result) => resultRow(result, changed));
    return rows(listed, t("This player has no result on a leaderboard."));
  };
  /** @type {Listing<"mod_results">} */
  const results = new Listing("mod_results", draw);
  await Promise.all([read(), results.load({ player })]);
  main.append(moderationPage("/moderation", about, h("h2", {}, t("Results on leaderboards")), results.element));
}

/** @typedef {(news: string) => string} Changed Reads the page again, and returns the news for a toast. */
/** @typedef {Record<string, string>} Typed */

const DANGER = /** @type {const} */ ({ kind: "danger" });

/** @param {MemberView} view @param {Changed} changed */
function member(view, changed) {
  const { player, barred, moderator, removed, owner, invitation } = view;
  const label = invitation && h("bdi", {}, invitationName(invitation));
  const wayBack = barred && connection.inviteOnly && invitation?.state === "open" && invitation;
  const acts = actions(
    button(t("Rename"), () => rename(player, changed)),
    player.account && button(t("Reset the password"), () => resetPassword(player)),
    barButton(view, changed),
    // An open site lets anyone in, so it has no members to remove.
    (removed || connection.inviteOnly) && removalButton(view, changed),
    wayBack &&
      button(t("Revoke the invitation"), () => revoke(wayBack, () => changed(t("The invitation is revoked.")))),
    ...ownersButtons(view, changed),
  );
  return [
    h("h2", { class: "subject" }, playerName(player), memberTags(view)),
    h("p", { class: "note" }, summaryOf(view), " · ", player.id),
    label ? h("p", { class: "note" }, rich("Came in by the invitation {label}.", { label })) : "",
    wayBack
      ? h("p", { class: "inset" }, t("That invitation still works, so they could come back under another name."))
      : "",
    moderator && !connection.owner
      ? h("p", { class: "inset" }, t("Only the site's owner can rename, bar, remove or reset a moderator."))
      : "",
    (connection.owner ? !owner : !moderator) ? acts : "",
  ];
}

/** @param {Named} player @param {Changed} changed */
function rename({ id, name }, changed) {
  const content = [input(t("Name"), { name: "name", value: name, dir: "auto", autocomplete: "off" }), reasonField()];
  openForm(t("Rename"), "mod_rename", content, () => changed(t("The name is changed.")), {
    fields: (typed) => ({ player: id, name: typed.name, reason: typed.reason }),
  });
}

/** Bars the player, or lifts their bar. @param {MemberView} member @param {Changed} changed */
function barButton({ player, barred }, changed) {
  const name = playerName(player);
  const label = barred ? t("Lift the bar") : t("Bar this player");
  const text = barred
    ? rich("{name} can compete again, and their results return.", { name })
    : rich(
        "{name} leaves the leaderboards at once, and cannot race, duel, enter a tournament or take another name. They can still play alone.",
        { name },
      );
  const done = () => changed(barred ? t("The bar is lifted.") : t("The player is barred."));
  const look = barred ? {} : DANGER;
  const fields = (/** @type {Typed} */ { reason }) => ({ player: player.id, barred: !barred, reason });
  const open = () => openForm(label, "mod_bar", [h("p", {}, text), reasonField()], done, { ...look, fields });
  return button(label, open, look);
}

/** Removes the member from the site, or readmits them. @param {MemberView} member @param {Changed} changed */
function removalButton({ player, removed, invitation }, changed) {
  const name = playerName(player);
  const label = removed ? t("Readmit") : t("Remove this member");
  const text = removed
    ? rich("{name} can open this site again.", { name })
    : rich("{name} can no longer open this site. Their results stay, and they can be readmitted.", { name });
  const caution =
    !removed && invitation?.state === "open" && note(t("The invitation that they came by is revoked too."));
  const done = () => changed(removed ? t("The member is readmitted.") : t("The member is removed."));
  const look = removed ? {} : DANGER;
  const fields = (/** @type {Typed} */ { reason }) => ({ player: player.id, removed: !removed, reason });
  const open = () =>
    openForm(label, "mod_remove", [h("p", {}, text), caution, removed ? loggedReasonField() : reasonField()], done, {
      ...look,
      fields,
    });
  return button(label, open, look);
}

/** The player chooses the new password, so that no moderator ever knows it. @param {Named} player */
function resetPassword(player) {
  const text = rich(
    "{name} is signed out everywhere, and you are shown a code with which they choose a new password.",
    {
      name: playerName(player),
    },
  );
  /** @param {{code: string}} reply */
  const hand = ({ code }) => {
    const advice = note(t("It works once, within 7 days. They enter it under Sign in, “Forgot your password?”"));
    openDialog(
      t("The password is reset"),
      h("div", { class: "form" }, codeField(t("Code to give them"), code), advice),
    );
  };
  openForm(t("Reset the password"), "mod_reset_code", [h("p", {}, text), reasonField()], hand, {
    kind: "danger",
    fields: ({ reason }) => ({ player: player.id, reason }),
  });
}

/** What only the owner can do. @param {MemberView} member @param {Changed} changed */
function ownersButtons({ player, moderator, barred, removed }, changed) {
  if (!connection.owner || !(moderator || (player.account && !barred && !removed))) return [];
  const name = () => playerName(player);
  const label = moderator ? t("Dismiss this moderator") : t("Make a moderator");
  const appoint = () => {
    const text = moderator
      ? rich("{name} becomes an ordinary player, and their invitations stop working.", { name: name() })
      : rich("{name} will be able to invite, rename, bar and remove players, and reset their passwords.", {
          name: name(),
        });
    const done = () => changed(moderator ? t("The moderator is dismissed.") : t("The moderator is appointed."));
    openForm(label, "owner_appoint", [h("p", {}, text)], done, {
      fields: () => ({ player: player.id, moderator: !moderator }),
    });
  };
  const handOver = () => {
    const text = rich("{name} becomes the owner, and you stay a moderator. You cannot undo this.", { name: name() });
    const content = [h("p", {}, text), passwordField(t("Your password"))];
    openForm(t("Hand the site over"), "owner_hand_over", content, () => changed(t("The site is handed over.")), {
      ...DANGER,
      fields: ({ password }) => ({ player: player.id, password }),
    });
  };
  return [
    button(label, appoint),
    moderator && !barred && !removed && button(t("Hand the site over"), handOver, DANGER),
  ];
}

/** @param {RankedResult} result @param {Changed} changed */
function resultRow({ game, attempt, deal, foundation_cards, elapsed_ms, moves, ended_at }, changed) {
  const name = deal ? dealName(deal) : t("Secret deal");
  const figures = [cardCount(foundation_cards), duration(elapsed_ms), moveCount(moves)];
  const strike = () => {
    const text = t("It leaves every leaderboard, and the player's next best takes its place. This cannot be undone.");
    const content = [h("p", {}, h("strong", {}, dotted(name, ...figures))), h("p", {}, text), reasonField()];
    openForm(t("Strike this result"), "mod_strike", content, () => changed(t("The result is struck.")), {
      kind: "danger",
      fields: ({ reason }) => ({ game, attempt, reason }),
    });
  };
  const replay = h("a", { href: replayPath(game, attempt) }, name);
  return row(replay, dotted(...figures, momentText(ended_at)), button(t("Strike"), strike));
}
