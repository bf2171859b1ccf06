/** @import { Player } from "../protocol.js" */
import { h } from "./dom.js";

/** @param {Player} player */
export const plainName = ({ name }) => name ?? "A deleted player";

/** Isolated, so that a name written right to left does not reorder the words around it. @param {Player} player */
export const playerName = (player) => h("bdi", {}, plainName(player));
