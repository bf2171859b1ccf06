// The form that creates a tournament.

import { navigate } from "../../browser/address.js";
import { tournamentPath } from "../../browser/links.js";
import { connection } from "../../browser/server.js";
import { t } from "../../locales/text.js";
import { field } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { openForm } from "../account/request-form.js";
import { contestOptions } from "../contest/options.js";
import { lastChoice } from "../play/dealing.js";
import { chosenRules } from "../play/rules-fields.js";
import { spans, timingFields } from "./timing.js";

/** In minutes. */
const ROUND_LIMITS = [2, 3, 5, 10, 15, 20, 30, 60];

export function openCreation() {
  const name = h("input", { required: true, maxlength: 64, dir: "auto", autocomplete: "off" });
  const rounds = h("input", { type: "number", required: true, min: 1, max: 20, value: 3 });
  const limit = h("select", {}, spans(ROUND_LIMITS, 10));
  const timing = timingFields();
  const content = [
    field(t("Name of the tournament"), name),
    h("div", { class: "pair" }, field(t("Rounds"), rounds), field(t("Time per round"), limit)),
    timing.element,
    ...contestOptions(lastChoice().rules, connection.inviteOnly),
  ];
  /** The form is gone if the player cancelled while the answer was on its way. @param {{tournament: string}} reply */
  const enter = ({ tournament }) => void (name.isConnected && navigate(tournamentPath(tournament)));
  openForm(t("Create a tournament"), "tournament_create", content, enter, {
    fields: (typed) => ({
      name: name.value,
      deals: rounds.valueAsNumber,
      minutes: Number(limit.value),
      ...timing.chosen(),
      rules: chosenRules(/** @type {HTMLFormElement} */ (name.form)),
      public: "public" in typed,
    }),
  });
}
