/** @import { Session } from "../../game/session.js" */
/** @import { Choice } from "./dealing.js" */

import { currentPath, navigate } from "../../browser/address.js";
import { rulesIn } from "../../browser/links.js";
import { remember } from "../../browser/storage.js";
import { dealTyped, optionsIn } from "../../browser/typed-deal.js";
import { t, tc } from "../../locales/text.js";
import { actions, button, field } from "../../ui/controls.js";
import { openDialog, whileOpen } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { waitFor } from "../../ui/trouble.js";
import { dealsOffline } from "../offline/dealing.js";
import { chooseGame, dealAnew, dealFresh, lastChoice } from "./dealing.js";
import { openImport } from "./import-deal.js";
import { chosenRules, rulesFields } from "./rules-fields.js";

/** @type {Record<string, Omit<Choice, "rules">>} By label. */
const DIFFICULTIES = {
  [t("Any deal")]: { winnable: false },
  [t("Any winnable deal")]: { winnable: true },
  [t("Easy, winnable")]: { winnable: true, grade: "easy" },
  [t("Medium, winnable")]: { winnable: true, grade: "medium" },
  [t("Hard, winnable")]: { winnable: true, grade: "hard" },
  [t("Expert, winnable")]: { winnable: true, grade: "expert" },
};

/** @param {Choice} chosen */
function difficultyList(chosen) {
  const options = Object.entries(DIFFICULTIES).map(([label, { winnable, grade }]) =>
    h("option", { selected: winnable === chosen.winnable && grade === chosen.grade }, label),
  );
  return h("select", {}, options);
}

/** The New Game dialog. With a game under way, it also asks what becomes of that one. @param {Session} session */
export function openNewGame(session) {
  const last = lastChoice();
  // A server's game cannot be given up in an outage, so beside an offline deal it is simply kept.
  const underWay = session.underWay && !(session.stalled && dealsOffline());
  const number = h("input", { autocomplete: "off", spellcheck: "false", maxlength: 300, placeholder: t("Random") });
  const difficulty = difficultyList(last);
  number.addEventListener("input", () => {
    difficulty.disabled = number.value.trim() !== "";
  });
  const problem = h("p", { class: "problem", role: "alert" });
  const deal = h(
    "button",
    { class: "button primary", autofocus: true },
    underWay ? t("Keep it and deal") : tc("action", "Deal"),
  );
  const giveUp = h("button", { class: "button" }, t("Give it up and deal"));
  /** @param {string} id */
  const imported = (id) => {
    number.value = id;
    difficulty.disabled = true;
    if (underWay) deal.focus();
    else form.requestSubmit();
  };
  const importDeal = () => openImport(imported);
  const fields = rulesFields(last.rules);
  const form = h(
    "form",
    { class: "form new-game", onsubmit },
    fields.slice(0, -1),
    h("div", { class: "pair" }, fields.at(-1), field(t("Deal number"), number)),
    !dealsOffline() && field(t("Difficulty"), difficulty),
    problem,
    underWay && h("p", { class: "note" }, t("You have a game under way. Keep it for later, or give it up?")),
    // Enter presses a form's first button, which must be the harmless one.
    actions(deal, underWay && giveUp, button(t("Import…"), importDeal, { kind: "quiet" })),
  );
  form.lastElementChild?.classList.add("reversed");
  const dialog = openDialog(t("New Game"), form);
  const open = whileOpen(dialog);

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const choice = { rules: chosenRules(form), ...DIFFICULTIES[difficulty.value] };
    const typed = number.value.trim();
    // A link that names its options opens the same game here as in the address bar.
    const rules = optionsIn(typed) ? rulesIn(new URLSearchParams(optionsIn(typed))) : choice.rules;
    remember("choice", choice);
    deal.disabled = giveUp.disabled = true;
    try {
      const dealing = typed
        ? dealTyped(typed, open).then((id) => dealAnew(id, rules, open, session.view.game))
        : dealFresh(choice, open);
      const view = await waitFor(dealing, problem);
      if (!view) return;
      // The old game is given up only once the new one is certain.
      if (event.submitter === giveUp) {
        session.play({ do: "resign", quiet: true });
        if (!session.stalled) await session.answered();
      }
      chooseGame(view.game);
      if (dialog.open) navigate("/", { replace: currentPath() === "/", handover: view });
    } catch (error) {
      problem.textContent = /** @type {Error} */ (error).message;
    } finally {
      deal.disabled = giveUp.disabled = false;
    }
  }
}
