/** @import { PopularDeal, Rules } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */

import { navigate } from "../../browser/address.js";
import { boardPath, dealPath } from "../../browser/links.js";
import { connection } from "../../browser/server.js";
import { dealTyped, optionsIn } from "../../browser/typed-deal.js";
import { dealName, drawName } from "../../game/words.js";
import { t, tc, tn } from "../../locales/text.js";
import { field, iconLink, linkButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { dataTable, linkedRow } from "../../ui/lists/data-table.js";
import { keepScroll } from "../../ui/lists/scroll.js";
import { emptyState, page } from "../../ui/page.js";

/** `/deals`. @param {Screen} screen */
export async function show(screen) {
  const { deals } = await connection.request("popular_deals", {});
  const headings = [h("th", { class: "subject" }, t("Deal")), t("Players"), tc("how many", "Won"), h("td")];
  const daily = linkButton(t("Try the daily deal"), "/daily", { kind: "primary" });
  const list = deals.length
    ? dataTable(t("Most played deals"), headings, deals.map(row))
    : emptyState(t("Nobody has finished a game here yet."), daily);
  screen.main.append(page(t("Leaderboards"), finder(), h("h2", {}, t("Most played")), list));
  keepScroll(screen);
}

function finder() {
  const deal = h("input", { required: true, autocomplete: "off", maxlength: 200 });
  deal.addEventListener("input", () => deal.setCustomValidity(""));
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    try {
      const found = await connection.request("deal_info", { deal: await dealTyped(deal.value) });
      navigate(`/leaderboard/${found.deal}${optionsIn(deal.value)}`);
    } catch (error) {
      deal.setCustomValidity(/** @type {Error} */ (error).message);
      deal.reportValidity();
    }
  };
  return h(
    "form",
    { class: "filters", onsubmit },
    field(t("Deal number, date or label"), deal),
    h("button", { class: "button" }, t("Open")),
  );
}

/** @param {PopularDeal} popular */
function row({ deal, rules: { draw, passes }, players, winners }) {
  const rules = /** @type {Rules} */ ({ draw, passes, scoring: "standard" });
  const options = [drawName(draw), passes && tn("{count} pass", "{count} passes", passes)].filter(Boolean).join(" · ");
  return linkedRow(
    h("td", { class: "subject" }, h("a", { href: boardPath(deal, rules) }, dealName(deal)), h("small", {}, options)),
    h("td", {}, players),
    h("td", {}, winners),
    h("td", {}, iconLink(t("Play {deal}", { deal: dealName(deal) }), "play", dealPath(deal, rules))),
  );
}
