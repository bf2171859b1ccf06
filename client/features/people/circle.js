// The section of Me about other people: whom the player follows and blocks, and whether they hide.

import { connection } from "../../browser/server.js";
import { t } from "../../locales/text.js";
import { toggle } from "../../ui/controls.js";
import { h, redraw } from "../../ui/dom.js";
import { section } from "../../ui/entries.js";
import { showRefusal } from "../../ui/toast.js";
import { nameList } from "./names.js";
import { presence } from "./presence.js";

/** @param {AbortSignal} signal */
export async function circleSection(signal) {
  let circle = await connection.request("circle", {});
  const lists = h("div");
  const hiding = toggle(t("Hide that I am online"), "", { onchange: () => hide().catch(showRefusal) });
  const box = /** @type {HTMLInputElement} */ (hiding.querySelector("input"));
  const draw = () => {
    const { following, blocked, hidden } = circle;
    box.checked = hidden;
    redraw(
      lists,
      following.length > 0 && [h("h3", {}, t("Following")), nameList(following, presence.view?.names)],
      blocked.length > 0 && [h("h3", {}, t("Blocked")), nameList(blocked)],
    );
  };
  // The switch moves only once the server has agreed, since a player relies on being hidden.
  const hide = async () => {
    const hidden = box.checked;
    draw();
    await connection.request("hide", { hidden });
    circle.hidden = hidden;
    draw();
  };
  const readAgain = async () => {
    circle = await connection.request("circle", {});
    draw();
  };
  presence.follow(draw, signal);
  connection.on("reconnect", () => readAgain().catch(showRefusal), signal);
  const element = section(t("People"), null, lists, hiding);
  element.classList.add("circle");
  return element;
}
