// Who played in a tournament but is not on its table, and why.

/** @import { LeftOff, Named, TournamentView } from "../../net/messages.js" */
import { connection } from "../../browser/server.js";
import { rich, t, tn } from "../../locales/text.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { isolated, plainName, playerName } from "../../ui/players/names.js";
import { mayRemove, reinstatePlayer } from "./organising.js";

/** @typedef {{player: Named, why: LeftOff["why"]}} Removed */

export class LeftOffList {
  element = h("ul", { class: "left-off", "aria-label": t("Left off the table"), hidden: true });
  #drawn = "";

  /** @param {() => void} refresh Reads the tournament again. */
  constructor(refresh) {
    this.refresh = refresh;
  }

  /** @param {TournamentView} tournament @param {Removed[]} removed @param {number} barred Their number. Barred players are not named. */
  show(tournament, removed, barred) {
    // Drawing the list again whenever someone else's result comes would take the focus from its buttons.
    const drawn = JSON.stringify([removed, barred, tournament.may_remove]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    const unnamed = tn("{count} barred player is left off.", "{count} barred players are left off.", barred);
    this.element.replaceChildren(
      ...removed.map((each) => this.#line(tournament, each)),
      barred ? h("li", {}, unnamed) : "",
    );
    this.element.hidden = !removed.length && !barred;
  }

  /** Only a moderator can undo what a moderator did. @param {TournamentView} tournament @param {Removed} removed */
  #line(tournament, { player, why }) {
    const name = playerName(player);
    const text =
      why === "organiser"
        ? rich("{name} was removed by the organiser.", { name })
        : rich("{name} was removed by a moderator.", { name });
    const undo = button(t("Put back"), () => reinstatePlayer(tournament, player, this.refresh), { kind: "quiet" });
    undo.ariaLabel = t("Put back {name}", { name: isolated(plainName(player)) });
    return h(
      "li",
      {},
      h("span", {}, text),
      mayRemove(tournament, player) && (why === "organiser" || connection.moderator) && undo,
    );
  }
}
