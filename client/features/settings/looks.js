// The choices of back, felt and face, each shown as it would look.

import { settings } from "../../browser/settings.js";
import { t } from "../../locales/text.js";
import { cardBack, cardFace, installDeck } from "../../table/deck/deck.js";
import { h } from "../../ui/dom.js";

const BACKS = { star: t("North Star"), sun: t("Sun"), pine: t("Pines"), river: t("River") };
const FELTS = { green: t("Green"), blue: t("Blue"), wine: t("Wine red"), slate: t("Slate grey") };
const FACES = { classic: t("Classic"), large: t("Large index") };

installDeck();

export const looks = () => [
  gallery(t("Card back"), "back", BACKS, (back) => h("span", {}, cardBack(back))),
  gallery(t("Felt"), "felt", FELTS, (felt) => h("span", { "data-felt": felt })),
  gallery(t("Card face"), "face", FACES, (face) => {
    // A small window gets compact faces here, as it does on the table.
    const faces =
      face === "large" ? face : matchMedia("(width < 572px), (height < 560px)").matches ? "compact" : "full";
    return h("span", { "data-faces": faces }, cardFace("QH"), cardFace("TS"));
  }),
];

/**
 * @param {string} legend @param {"back" | "felt" | "face"} name @param {Record<string, string>} labels By value.
 * @param {(value: string) => HTMLElement} preview
 */
function gallery(legend, name, labels, preview) {
  const options = Object.entries(labels).map(([value, label]) => {
    const input = h("input", { type: "radio", name, value, checked: value === settings[name] });
    return h("label", { title: label }, input, preview(value), h("b", { class: "unseen" }, label));
  });
  return h("fieldset", { class: "gallery" }, h("legend", {}, legend), h("div", {}, options));
}
