/** @import { Spot } from "../../../game/piles.js" */
/** @import { Session } from "../../../game/session.js" */
/** @import { Table } from "../../../table/table.js" */

import { FOUNDATIONS, runFrom, spotsOf, topOf } from "../../../game/piles.js";
import { pileName } from "../../../game/words.js";
import { theCard } from "../../../locales/cards.js";
import { listText, sentences, t } from "../../../locales/text.js";
import { announce } from "../../../ui/toast.js";
import { bestPlaces } from "./best-places.js";

/**
 * What the hand plays on: a game's session, or an exercise.
 * @typedef {Pick<Session, "view" | "settled" | "targets" | "play"> & {on: (type: "overtaken", listener: () => void) => unknown}} Playable
 */

/** The card that the player has picked up, by whatever means, and the ways to put it down. */
export class Hand {
  /** @type {{pile: string, card: string} | null} */
  held = null;

  /** @param {Table} table @param {Playable} session */
  constructor(table, session) {
    this.table = table;
    this.session = session;
  }

  /** The piles known to accept the held card. */
  get targets() {
    return this.held ? this.session.targets(this.held.card) : [];
  }

  /** @param {Spot} spot */
  pickUp({ pile, card }) {
    this.held = card ? { pile, card } : null;
    this.refresh();
  }

  letGo() {
    this.held = null;
    this.refresh();
  }

  /** Marks the held run and where it may go, or lets go if the cards have changed under it. */
  refresh() {
    const { piles } = this.table;
    if (this.held && !spotsOf(piles, this.held.pile).some(({ card }) => card === this.held?.card)) this.held = null;
    this.table.mark("selected", this.held ? runFrom(piles, this.held) : []);
    this.table.mark(
      "target",
      this.targets.map((pile) => topOf(piles, pile)),
    );
  }

  /** A tap or Space: draws on the stock, and elsewhere picks up or puts down. @param {Spot} spot */
  press(spot) {
    if (spot.pile === "stock") this.#play({ do: "draw" });
    else if (this.held && spot.card === this.held.card) {
      announce(t("Put back the {card}.", { card: theCard(this.held.card) }));
      this.letGo();
    } else if (this.choicesAmong([spot.pile]).length) this.putDown([spot.pile]);
    else this.#select(spot);
  }

  /** Whether a tap here more likely means "this card instead" than "put it here". @param {Spot} spot */
  prefers({ pile, card }) {
    const refused = !this.choicesAmong([pile]).some((choice) => this.targets.includes(choice));
    return (
      card !== null &&
      card !== this.held?.card &&
      this.session.settled &&
      refused &&
      this.session.targets(card).length > 0
    );
  }

  /** Those of these piles that the held card could be aimed at. Aiming at one foundation is aiming at all four. @param {string[]} piles */
  choicesAmong(piles) {
    const from = this.held?.pile;
    if (!from) return [];
    const others = piles.filter((pile) => pile !== from && pile !== "stock" && pile !== "waste");
    return others.some((pile) => FOUNDATIONS.includes(pile)) ? [...others, ...FOUNDATIONS] : others;
  }

  /** Plays the held card to the first of these piles that accepts it. @param {string[]} piles */
  putDown(piles) {
    const choices = this.choicesAmong(piles);
    if (this.held && choices.length) this.#play({ do: "move", card: this.held.card, to: choices[0], choices });
    else this.letGo();
  }

  /** @param {string} card */
  sendHome(card) {
    this.#play({ do: "move", card, to: "f", choices: FOUNDATIONS });
  }

  /** Plays a card to its best place. @param {Spot} spot */
  playBest({ pile, card }) {
    if (card) this.#play({ do: "move", card, choices: bestPlaces(this.table.piles, pile, card) });
  }

  /** @param {Spot} spot */
  #select(spot) {
    this.pickUp(spot);
    if (!spot.card) return;
    const piles = listText(this.targets.map(pileName), "disjunction");
    const targets = piles ? t("It can go to {piles}.", { piles }) : t("It can go to no pile.");
    const picked = t("Picked up the {card}.", { card: theCard(spot.card) });
    announce(this.session.settled ? sentences(picked, targets) : picked);
  }

  /** @param {import("../../../game/session.js").Intent} intent */
  #play(intent) {
    this.letGo();
    this.session.play(intent);
  }
}
