import { connection } from "../../browser/server.js";
import { t } from "../../locales/text.js";
import { actions, button, field } from "../../ui/controls.js";
import { openDialog, whileOpen } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { waitFor } from "../../ui/trouble.js";

const MAX_BYTES = 16 * 1024;

/** Asks for a deal's cards, pasted or as a file. @param {(deal: string) => void} imported Given the new deal's id. */
export function openImport(imported) {
  // Not translated: it is a file's text.
  const example = "Talon: 4H AC 4D 7S …\nQH\n<7H> TS\n<5D> <9S> 5C\n…";
  const text = h("textarea", {
    rows: 8,
    required: true,
    spellcheck: "false",
    autocapitalize: "off",
    placeholder: example,
  });
  const problem = h("p", { class: "problem", role: "alert" });
  /** @type {HTMLInputElement} */
  const file = h("input", { type: "file", hidden: true, onchange: () => file.files?.[0] && send(file.files[0]) });
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    send(text.value);
  };
  const formats = t("A PySolFC board, Solvitaire's JSON, or the 156 digits of Klondike-Solver.");
  const buttons = actions(
    button(t("Choose a file"), () => file.click()),
    h("button", { class: "button primary" }, t("Import")),
  );
  const form = h(
    "form",
    { class: "form", onsubmit },
    field(t("Paste the deal"), text),
    h("p", { class: "note" }, formats),
    problem,
    file,
    buttons,
  );
  const dialog = openDialog(t("Import a deal"), form);

  /** @param {string | File} source */
  async function send(source) {
    problem.textContent = "";
    try {
      if (new Blob([source]).size > MAX_BYTES) throw new Error(t("That is over 16 kB, far too long to be a deal."));
      const fields = typeof source === "string" ? { text: source } : { file: await inBase64(source) };
      const importing = connection.request("import_deal", fields, { patient: false, signal: whileOpen(dialog) });
      const { deal } = await waitFor(importing, problem);
      if (!dialog.open) return; // A double tap is answered twice.
      dialog.close();
      imported(deal);
    } catch (error) {
      problem.textContent = /** @type {Error} */ (error).message;
      file.value = ""; // So that the same file, once mended, can be chosen again.
    }
  }
}

/** A file goes as its bytes, since the browser would read one in UTF-16 as UTF-8. @param {File} file */
async function inBase64(file) {
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!bytes) throw new Error(t("That file cannot be read. Choose it again."));
  return btoa(String.fromCharCode(...new Uint8Array(bytes)));
}
