/** @import { TournamentSummary } from "../../net/messages.js" */
import { tournamentPath } from "../../browser/links.js";
import { rich, t } from "../../locales/text.js";
import { dotted, tag } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { playerName } from "../../ui/players/names.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { closingText, playersText, roundsText, tournamentName } from "./words.js";

stylesheet("/features/contest/pages.css", "/features/tournaments/tournaments.css");

/** @param {TournamentSummary[]} tournaments */
export const tournamentList = (tournaments) => h("ul", { class: "contests tournament-list" }, tournaments.map(entry));

/** @param {TournamentSummary} tournament */
function entry(tournament) {
  const { organiser, deals, players, live, state } = tournament;
  const by = organiser && h("span", {}, rich("Organised by {name}", { name: playerName(organiser) }));
  const link = h("a", { href: tournamentPath(tournament.tournament) }, h("bdi", {}, tournamentName(tournament)));
  const mark = live && state !== "over" && [" ", tag(t("Live"), state === "running" ? "live" : "open")];
  const details = dotted(closingText(tournament), roundsText(deals), players > 0 && playersText(players), by);
  return h("li", {}, h("p", {}, link, mark, h("small", {}, details)), icon("next"));
}
