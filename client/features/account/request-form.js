// A form that makes one request. It stays, with the server's reason, until that succeeds.

/** @import { Replies, Requests } from "../../net/messages.js" */
/** @import { Attributes, Child } from "../../ui/dom.js" */
import { shelf, uploads } from "../../browser/offline.js";
import { connection } from "../../browser/server.js";
import { t } from "../../locales/text.js";
import { actions, button, field } from "../../ui/controls.js";
import { openDialog, whileOpen } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { toast } from "../../ui/toast.js";
import { waitFor } from "../../ui/trouble.js";

/** The requests after which this browser is another player's. */
const CHANGES_PLAYER = ["sign_in", "sign_in_device", "recover", "claim", "sign_out"];

/** A player's offline games leave this browser with them, so the server must have them first. */
async function saveOfflineGames() {
  await uploads.sendUnsent();
  if (shelf.unsent().length) throw new Error(t("Your offline games are not saved yet. Try again in a moment."));
}

/**
 * @template {keyof Requests} Type
 * @typedef {object} Options
 * @property {"primary" | "danger"} [kind]
 * @property {(typed: Record<string, string>) => Requests[Type] | Promise<Requests[Type]>} [fields] By default,
 *   what was typed.
 * @property {string} [title] The dialog's, if the main button's label will not do.
 * @property {string} [id] The request's.
 * @property {HTMLElement} [beside] Another button.
 */

/**
 * @template {keyof Requests} Type
 * @param {string} label The main button's. @param {Type} request @param {Child[]} content
 * @param {(reply: Replies[Type]) => string | void} done May return what to tell the player.
 * @param {AbortSignal} signal @param {Options<Type>} options
 */
export function requestForm(label, request, content, done, signal, { kind = "primary", fields, id, beside } = {}) {
  const problem = h("p", { class: "problem", role: "alert" });
  const main = h("button", { class: `button ${kind}` }, label);
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    main.disabled = true;
    problem.textContent = "";
    try {
      if (connection.player && CHANGES_PLAYER.includes(request)) await waitFor(saveOfflineGames(), problem);
      const typed = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
      const sent = fields
        ? await waitFor(Promise.resolve(fields(typed)), problem)
        : /** @type {Requests[Type]} */ (typed);
      const news = done(await waitFor(connection.change(request, sent, signal, id), problem));
      if (news) toast(news);
    } catch (error) {
      problem.textContent = /** @type {Error} */ (error).message;
      main.disabled = false;
      ([...form.querySelectorAll("input")].findLast(({ required }) => required) ?? main).focus();
    }
  };
  const form = h("form", { class: "form", onsubmit }, content, problem, actions(beside, main));
  return form;
}

/**
 * The same in a dialog, whose title names the main button too.
 * @template {keyof Requests} Type
 * @param {string} title @param {Type} request @param {Child[]} content
 * @param {(reply: Replies[Type]) => string | void} done @param {Options<Type>} options
 */
export function openForm(title, request, content, done, options = {}) {
  const open = new AbortController();
  const beside = button(t("Cancel"), () => dialog.close(), { kind: "quiet" });
  /** @param {Replies[Type]} reply */
  const finish = (reply) => {
    dialog.close();
    return done(reply);
  };
  const dialog = openDialog(
    options.title ?? title,
    requestForm(title, request, content, finish, open.signal, { ...options, beside }),
  );
  whileOpen(dialog).addEventListener("abort", () => open.abort());
}

/** @param {string} label @param {Attributes} attributes */
export const input = (label, attributes) => field(label, h("input", { required: true, ...attributes }));

/** @param {Child} text */
export const note = (text) => h("p", { class: "note" }, text);
