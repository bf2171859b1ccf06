/** @import { TournamentSummary } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */

import { tournamentPath } from "../../browser/links.js";
import { connection } from "../../browser/server.js";
import { t } from "../../locales/text.js";
import { button, dotted, tag } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { showRefusal } from "../../ui/toast.js";
import { changeListing, closeEarly, listingLabel, mayChangeListing } from "../tournaments/organising.js";
import { closingText, playersText, tournamentName } from "../tournaments/words.js";
import { memberLink, moderationPage, row, rows } from "./frame.js";

/** `/moderation/tournaments`: all that are running, private ones too. @param {Screen} screen */
export async function show({ main }) {
  const list = h("div");
  const read = async () => {
    const { tournaments } = await connection.request("mod_tournaments", {});
    list.replaceChildren(rows(tournaments.map(tournamentRow), t("No tournament is running.")));
  };
  /** @param {TournamentSummary} each */
  const tournamentRow = (each) =>
    row(
      [
        h("a", { href: tournamentPath(each.tournament) }, h("bdi", {}, tournamentName(each))),
        each.unlisted && tag(t("Unlisted")),
      ],
      dotted(each.organiser && memberLink(each.organiser), playersText(each.players), closingText(each)),
      mayChangeListing(each) &&
        button(listingLabel(each), () => changeListing(each, () => void read().catch(showRefusal))),
      button(t("Close it now"), () => closeEarly(each).then(read).catch(showRefusal)),
    );
  await read();
  main.append(moderationPage("/moderation/tournaments", list));
}
