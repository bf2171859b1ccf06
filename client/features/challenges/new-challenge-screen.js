/** @import { Screen } from "../../ui/page.js" */
import { connection } from "../../browser/server.js";
import { drawName } from "../../game/words.js";
import { t } from "../../locales/text.js";
import { actions, segmented, toggle } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { page } from "../../ui/page.js";
import { barredNote, unlessBarred } from "../../ui/players/barred.js";
import { isolated, plainName } from "../../ui/players/names.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { guardTaps } from "../../ui/taps.js";
import { lastChoice } from "../play/dealing.js";
import { sendChallenge } from "./sending.js";

stylesheet("/features/challenges/challenges.css");

/** `/challenge` makes a challenge for whoever has its link, and `/challenge?player=ID` one for that player. @param {Screen} screen */
export async function show({ main, query }) {
  guardTaps();
  const id = query.get("player");
  const other = id ? (await connection.request("profile", { player: id })).player : null;
  const problem = h("p", { class: "problem", role: "alert" });
  const send = h("button", { class: "button primary" }, other ? t("Send the challenge") : t("Make a link"));
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const typed = new FormData(form);
    send.disabled = true;
    try {
      const draw = typed.get("draw") === "3" ? 3 : 1;
      await sendChallenge({ player: other?.id, draw, rated: typed.has("rated") }, { replace: true });
    } catch (error) {
      problem.textContent = /** @type {Error} */ (error).message;
      send.disabled = false;
    }
  };
  const draw = query.get("draw") ?? lastChoice().rules.draw;
  const form = h(
    "form",
    { class: "form", onsubmit },
    segmented(t("Draw"), "draw", { 1: drawName(1), 3: drawName(3) }, String(draw) === "3" ? "3" : "1"),
    toggle(t("Rated"), "", { name: "rated", checked: true }),
    problem,
    actions(send),
  );
  const title = other ? t("Challenge {name}", { name: isolated(plainName(other)) }) : t("Challenge a friend");
  main.appendChild(page(title, barredNote(), unlessBarred(form))).classList.add("narrow", "new-challenge");
}
