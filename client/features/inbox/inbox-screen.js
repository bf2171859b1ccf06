/** @import { Screen } from "../../ui/page.js" */
import { t } from "../../locales/text.js";
import { page } from "../../ui/page.js";
import { wholeInbox } from "./list.js";

/** `/inbox`. @param {Screen} screen */
export function show({ main, signal }) {
  main.appendChild(page(t("Inbox"), wholeInbox(signal))).classList.add("narrow");
}
