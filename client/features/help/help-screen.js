/** @import { Screen } from "../../ui/page.js" */
/** @import { Example } from "./picture.js" */

import { t } from "../../locales/text.js";
import { disclosure, linkButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { page, withMasthead } from "../../ui/page.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { keyList } from "../play/shortcuts.js";
import { addPicture, dealShowing, pilesAfter } from "./picture.js";

stylesheet("/features/help/help.css");

const TOPS = ["8S", "7H", "AD", "9D", "KC", "4S", "QS"];

/** The first six moves of one game. @type {(Example & {title: string, text: string})[]} */
const EXAMPLES = [
  {
    title: t("Fill the foundations"),
    text: t("Win by building all four foundations, each in one suit from Ace up to King."),
    action: { do: "move", card: "AD", to: "f1" },
    turns: "JC",
  },
  {
    title: t("Build down in the columns"),
    text: t("Colours alternate: a red 7 goes on a black 8. A face-down card turns up once it is uncovered."),
    action: { do: "move", card: "7H", to: "t1" },
    turns: "5C",
  },
  {
    title: t("Move a whole run"),
    text: t("A card moves together with the cards on top of it."),
    action: { do: "move", card: "8S", to: "t4" },
  },
  {
    title: t("Make room for a King"),
    text: t("Only a King may fill an empty column."),
    action: { do: "move", card: "KC", to: "t1" },
    turns: "6D",
  },
  {
    title: t("Draw from the stock"),
    text: t(
      "The stock deals one or three cards to the waste. When it runs out, press its place to go through it again.",
    ),
    action: { do: "draw" },
    turns: "3H",
  },
  {
    title: t("Play from the waste"),
    text: t("Its top card can go to a column or a foundation."),
    action: { do: "move", card: "3H", to: "t6" },
  },
];

const SECTIONS = {
  [t("Moving cards")]: [
    t("Tap or double-click a card to play it to its best place. Drag it to choose the place yourself."),
    t("Auto-Move sends home every card that can go. Finish appears once the win is certain."),
    t("Hint goes by the cards that you have seen. It then offers Peek, which looks at the hidden cards too."),
    t("Close the page whenever you like: the game waits for you."),
  ],
  [t("Scoring")]: [
    t(
      "Standard gives 10 for a card onto a foundation, and 5 for turning one up or moving one from the waste to a column. Taking a card back costs 15. The empty stock shows what another pass costs.",
    ),
    t("Timed is the same, less 2 for every 10 seconds, with a bonus for a quick win."),
    t("Vegas starts at −52 and pays 5 for each card on the foundations, with few passes through the stock."),
  ],
};

/** @param {Screen} screen */
export function show({ main, signal }) {
  const list = (/** @type {string[]} */ points) =>
    h(
      "ul",
      {},
      points.map((point) => h("li", {}, point)),
    );
  const sections = Object.entries(SECTIONS).map(([title, points]) => disclosure(title, list(points)));
  const lessons = h("ol", { class: "lessons" });
  const sheet = page(t("How to play"), lessons, sections, disclosure(t("Keyboard"), keyList()));
  const guide = linkButton(t("Guided game"), "/guide", { kind: "primary", icon: "play" });
  main.append(withMasthead(sheet, false, guide));
  let piles = dealShowing(TOPS);
  for (const example of EXAMPLES) {
    const lesson = lessons.appendChild(h("li", {}, h("h2", {}, example.title), h("p", {}, example.text)));
    addPicture(lesson, piles, example, signal);
    piles = pilesAfter(piles, example);
  }
}
