import { Subscription } from "../../browser/subscription.js";
import { tn } from "../../locales/text.js";

/** Who is online, and whether a duel or a race is waiting for a player. */
export const presence = new Subscription("presence");

/** @param {number} players */
export const onlineText = (players) => tn("{count} online", "{count} online", players);
