/** @import { Replies, Requests } from "../../net/messages.js" */
/** @import { Child } from "../../ui/dom.js" */
import { ask } from "../../ui/dialog.js";
import { showRefusal } from "../../ui/toast.js";
import { nowOrNever } from "../contest/now-or-never.js";

/**
 * Asks before what cannot be undone, and then does it. Returns the reply, or nothing if it was declined or failed.
 * @template {keyof Requests} Type
 * @param {{title: string, text: Child, yes: string}} question @param {Type} type @param {Requests[Type]} fields
 * @returns {Promise<Replies[Type] | void>}
 */
export async function confirmed({ title, text, yes }, type, fields) {
  if (await ask(title, text, { yes })) return nowOrNever(type, fields).catch(showRefusal);
}
