import { connection } from "../../browser/server.js";
import { t } from "../../locales/text.js";
import { toggle } from "../controls.js";

/** A ranking's switch for showing only the people whom the player follows. One who follows nobody is not offered it. @param {boolean} checked @param {(following: boolean) => void} choose */
export function followingFilter(checked, choose) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => choose(target.checked);
  const filter = toggle(t("Only those I follow"), "", { checked, onchange });
  filter.classList.add("following-filter");
  filter.hidden = !checked;
  connection.request("circle", {}, { patient: false }).then(
    ({ following }) => filter.toggleAttribute("hidden", !checked && !following.length),
    () => {}, // The ranking works without it.
  );
  return filter;
}
