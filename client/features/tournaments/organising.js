// What only an organiser or a moderator can do.

/** @import { Named, TournamentSummary, TournamentView } from "../../net/messages.js" */
/** @import { Child } from "../../ui/dom.js" */
import { connection } from "../../browser/server.js";
import { rich, t } from "../../locales/text.js";
import { actions, button } from "../../ui/controls.js";
import { h, setText } from "../../ui/dom.js";
import { download } from "../../ui/download.js";
import { playerName } from "../../ui/players/names.js";
import { showRefusal } from "../../ui/toast.js";
import { loggedReasonField, reasonField } from "../account/reasons.js";
import { openForm } from "../account/request-form.js";
import { confirmed } from "./confirm.js";
import { tournamentName } from "./words.js";

/** @param {() => void} refresh Reads the tournament again. */
export function organiserTools(refresh) {
  let shown = /** @type {TournamentView} */ ({});
  let saving = false;
  const save = async () => {
    if (saving) return;
    saving = true;
    await saveTable(shown).catch(showRefusal);
    saving = false;
  };
  const close = button(t("Close it now"), () => closeEarly(shown).then(refresh), { kind: "danger" });
  const listing = button("", () => changeListing(shown, refresh));
  const removing = h("p", { class: "note" }, t("To remove a player, choose their name in the table."));
  const unlisted = h("p", { class: "note" }, t("A moderator has taken it off the public list. Its link still works."));
  const element = h(
    "details",
    { class: "organising more-options" },
    h("summary", {}, t("For the organiser")),
    removing,
    unlisted,
    actions(button(t("Download the table (CSV)"), save, { icon: "download" }), listing, close),
  );
  /** @param {TournamentView} tournament */
  const show = (tournament) => {
    shown = tournament;
    element.hidden = !tournament.organising;
    close.hidden = tournament.state === "over";
    removing.hidden = !tournament.may_remove;
    unlisted.hidden = !tournament.unlisted;
    listing.hidden = !mayChangeListing(tournament);
    setText(listing, listingLabel(tournament));
  };
  return { element, show };
}

/** @param {TournamentView} tournament */
async function saveTable(tournament) {
  const { text } = await connection.request("tournament_csv", { tournament: tournament.tournament });
  const words = tournamentName(tournament).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [tournament.tournament];
  download(`${words.join("-")}.csv`, text);
}

/** @param {TournamentSummary} tournament */
const titleOf = (tournament) => h("strong", {}, h("bdi", {}, tournamentName(tournament)));

/** @param {TournamentSummary} tournament */
export function closeEarly(tournament) {
  const text = rich(
    "{tournament} ends now. Rounds under way end where they stand, and nobody can play another. This cannot be undone.",
    { tournament: titleOf(tournament) },
  );
  const question = { title: t("Close the tournament now?"), text: h("span", {}, text), yes: t("Close the tournament") };
  return confirmed(question, "tournament_close", { tournament: tournament.tournament });
}

/** A private tournament is never listed. @param {TournamentSummary} tournament */
export const mayChangeListing = (tournament) => connection.moderator && (tournament.public || tournament.unlisted);

/** @param {TournamentSummary} tournament */
export const listingLabel = ({ unlisted }) => (unlisted ? t("List it again") : t("Unlist it"));

/** @param {TournamentSummary} summary @param {() => void} changed */
export function changeListing(summary, changed) {
  const tournament = titleOf(summary);
  const text = summary.unlisted
    ? rich("{tournament} returns to the public list.", { tournament })
    : rich("{tournament} leaves the public list. Whoever has its link can still play.", { tournament });
  openForm(listingLabel(summary), "mod_unlist", [h("p", {}, text), loggedReasonField()], changed, {
    fields: ({ reason }) => ({ tournament: summary.tournament, listed: summary.unlisted, reason }),
  });
}

/** An id that begins with # was made up by the page for a deleted player, and the server does not know it. @param {TournamentView} tournament @param {Named} player */
export const mayRemove = ({ may_remove }, { id }) => may_remove && !id.startsWith("#");

/** @param {TournamentView} tournament @param {Named} player @param {() => void} refresh */
export function removePlayer({ tournament }, player, refresh) {
  const text = rich("{name} leaves the table, and can play no further round. Everyone sees that they were removed.", {
    name: playerName(player),
  });
  openForm(t("Remove this player"), "tournament_remove", explained(text), refresh, {
    kind: "danger",
    fields: ({ reason }) => ({ tournament, player: player.id, reason }),
  });
}

/** @param {TournamentView} tournament @param {Named} player @param {() => void} refresh */
export function reinstatePlayer({ tournament }, player, refresh) {
  const text = rich("{name} returns to the table, with the rounds that they have played.", {
    name: playerName(player),
  });
  openForm(t("Put this player back"), "tournament_remove", explained(text), refresh, {
    fields: ({ reason }) => ({ tournament, player: player.id, removed: false, reason }),
  });
}

/** An organiser's act is not logged, so only a moderator's has a reason. @param {Child[]} text */
const explained = (text) => [h("p", {}, text), connection.moderator && reasonField()];
