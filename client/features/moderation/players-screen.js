/** @import { Member } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */

import { keepInAddress } from "../../browser/address.js";
import { connection } from "../../browser/server.js";
import { t } from "../../locales/text.js";
import { field, toggle } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { showRefusal } from "../../ui/toast.js";
import { memberLink, moderationPage, row, rows } from "./frame.js";
import { memberTags, summaryOf } from "./words.js";

const TYPING_MS = 200;

/** `/moderation`. @param {Screen} screen */
export async function show({ main, query, signal }) {
  const wanted = { search: query.get("search") ?? "", barred: query.has("barred") };
  const found = h("div");
  let [asked, timer] = [0, 0];
  const find = async () => {
    const turn = ++asked;
    const { members, more } = await connection.request("mod_players", wanted, { signal });
    if (turn !== asked) return;
    const rest = more ? h("p", { class: "note" }, t("There are more. Type part of a name to find them.")) : "";
    found.replaceChildren(rows(members.map(memberRow), t("No player matches.")), rest);
  };
  /** @param {Partial<typeof wanted>} change */
  const narrow = (change) => {
    Object.assign(wanted, change);
    keepInAddress({ search: wanted.search, barred: Number(wanted.barred) });
    clearTimeout(timer);
    timer = setTimeout(() => find().catch(showRefusal), TYPING_MS);
  };
  /** @typedef {{target: HTMLInputElement}} Edit */
  const oninput = (/** @type {Edit} */ { target }) => narrow({ search: target.value });
  const onchange = (/** @type {Edit} */ { target }) => narrow({ barred: target.checked });
  const search = h("input", { type: "search", value: wanted.search, maxlength: 32, dir: "auto", oninput });
  await find();
  const filters = [
    field(t("Find a player"), search),
    toggle(t("Only barred players"), "", { checked: wanted.barred, onchange }),
  ];
  main.append(moderationPage("/moderation", filters, found));
}

/** @param {Member} member */
const memberRow = (member) => row([memberLink(member.player), ...memberTags(member)], summaryOf(member));
