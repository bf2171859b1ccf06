// A first game, real and easy, with a prompt at the table's foot.

/** @import { Action, View } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */

import { navigate } from "../../browser/address.js";
import { connection } from "../../browser/server.js";
import { onePressPlays } from "../../browser/settings.js";
import { forget, remember } from "../../browser/storage.js";
import { pilesOf } from "../../game/piles.js";
import { hasEnded } from "../../game/views.js";
import { sentences, spaceAfter, t } from "../../locales/text.js";
import { markHint, previewHint } from "../../table/hint-marks.js";
import { button } from "../../ui/controls.js";
import { h, setText } from "../../ui/dom.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { chooseGame, dealOnServer, resumeDeal } from "../play/dealing.js";
import { playGame } from "../play/game.js";
import { advise } from "../play/narration.js";
import { gameToPlay, guided, showShuffling } from "../play/play-screen.js";
import { kindOf, LESSONS, nextLesson } from "./lessons.js";

stylesheet("/features/help/help.css");

/** The buttons, each explained once, while there is no new move to teach. */
const TIPS = {
  hint: t("Not sure what to play? Hint shows a good move, and says why."),
  undo: t("No slip is final: Undo goes back as far as you like."),
};

/** `/guide` deals, unless a guided game is unfinished, and gives way to `/guide/ID`, so that neither a reload nor Back deals again. @param {Screen} screen */
export async function show(screen) {
  forget("newcomer");
  if (screen.params.game) {
    const view = await gameToPlay(screen, resumeDeal);
    if (view) guide(playGame(view, screen));
    return;
  }
  showShuffling(screen);
  const begun = guided()?.game;
  const info = begun ? await connection.request("game_info", { game: begun }).catch(() => null) : null;
  if (info?.own && !hasEnded(info)) return navigate(`/guide/${begun}`, { replace: true });
  const rules = /** @type {const} */ ({ draw: 1, scoring: "standard", passes: null });
  const view = await dealOnServer({ rules, winnable: true, grade: "easy" }, screen.signal);
  if (!screen.signal.aborted) navigate(`/guide/${view.game}`, { replace: true, handover: view });
}

/** @param {ReturnType<typeof playGame>} game */
function guide({ session, table, foot }) {
  const { game } = session.view;
  const earlier = guided();
  const learnt = earlier?.game === game ? earlier.learnt : [];
  remember("guide", { game, learnt });
  chooseGame(game);
  const [headline, gap, detail] = [h("strong"), h("span"), h("span")];
  const leave = () => {
    forget("guide");
    navigate("/", { replace: true, state: { game } });
  };
  const banner = h(
    "section",
    { class: "banner guide", "aria-label": t("Guide") },
    h("p", { role: "status" }, headline, gap, detail),
    button(t("Leave the guide"), leave, { kind: "quiet" }),
  );
  foot.append(banner);

  const update = () => {
    const { view, settled } = session;
    // A pause and an ending have notices of their own.
    banner.hidden = view.status !== "playing";
    if (!settled || banner.hidden) return;
    const shown = detail.textContent;
    const prompt = promptFor(view, learnt);
    setText(headline, prompt.headline);
    setText(gap, spaceAfter(prompt.headline));
    setText(detail, prompt.detail);
    banner.dataset.topic = prompt.topic ?? "";
    if (view.hint || !prompt.action) return;
    markHint(table, prompt.action);
    if (view.moves && prompt.detail !== shown) previewHint(table, prompt.action);
  };
  // A reply emits "change" before "played". The prompt waits, so that "played" can first note what was learnt.
  session.on("change", () => queueMicrotask(update));
  session.on("played", ({ action, before }) => {
    const made = before.board && kindOf(pilesOf(before.board), action);
    for (const topic of [made ?? action.do, tipAt(before, learnt)])
      if (topic && !learnt.includes(topic)) learnt.push(topic);
    remember("guide", { game, learnt });
  });
  update();
}

/** @typedef {{headline: string, detail: string, topic?: string, action?: Action}} Prompt */

/** The tip that shows in this position, if one does. @param {View} view @param {string[]} learnt */
function tipAt(view, learnt) {
  if (view.moves < 3 || view.hint || nextLesson(view, learnt).lesson) return undefined;
  return /** @type {(keyof typeof TIPS)[]} */ (Object.keys(TIPS)).find((tip) => !learnt.includes(tip));
}

/** @param {View} view @param {string[]} learnt @returns {Prompt} */
function promptFor(view, learnt) {
  const { lesson, canProgress } = nextLesson(view, learnt);
  const tip = tipAt(view, learnt);
  if (view.stuck) return { headline: t("No move leads anywhere."), detail: TIPS.undo, topic: "undo" };
  if (lesson) {
    const { kind, action } = lesson;
    const first = action.card && !learnt.some((each) => each in LESSONS && each !== "draw");
    const how = first && (onePressPlays() ? t("Tap it, or drag it.") : t("Drag it, or tap it and then its place."));
    return { headline: LESSONS[kind], detail: action.card ? sentences(advise(action), how) : "", topic: kind, action };
  }
  if (view.hint?.action) return { headline: t("Follow the hint, or play a move of your own."), detail: "" };
  if (tip) return { headline: TIPS[tip], detail: "", topic: tip };
  if (canProgress)
    return { headline: t("There is a move that you know. Can you see it?"), detail: t("If not, press Hint.") };
  return {
    headline: t("Aim to turn up every face-down card."),
    detail: view.legal.actions.includes("draw") ? t("Press the stock, or ask for a hint.") : t("Ask for a hint."),
  };
}
