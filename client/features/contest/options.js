/** @import { Rules } from "../../net/messages.js" */
import { t } from "../../locales/text.js";
import { toggle } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { rulesFields } from "../play/rules-fields.js";

/** What the forms for a race and a tournament share. The rarer options are folded away. @param {Rules} rules @param {boolean} listed */
export function contestOptions(rules, listed) {
  const [draw, ...rarer] = rulesFields(rules);
  const more = h(
    "details",
    { class: "more-options", open: rules.scoring !== "standard" || rules.passes !== null },
    h("summary", {}, t("More options")),
    h("div", { class: "form" }, rarer),
  );
  // A browser cannot point at a faulty field that is folded away.
  more.addEventListener("invalid", () => more.toggleAttribute("open", true), true);
  return [draw, toggle(t("List it publicly"), "", { name: "public", checked: listed }), more];
}
