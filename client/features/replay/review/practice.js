/** @import { Requests } from "../../../net/messages.js" */
import { navigate } from "../../../browser/address.js";
import { connection } from "../../../browser/server.js";
import { button } from "../../../ui/controls.js";
import { showRefusal } from "../../../ui/toast.js";

/** Starts a practice game from a position of an attempt. @param {string} label @param {() => Requests["practice"]} position */
export function practiceButton(label, position) {
  const start = async () => {
    element.disabled = true;
    const view = await connection.request("practice", position()).catch(showRefusal);
    element.disabled = false;
    if (view) navigate(`/game/${view.game}`, { handover: view });
  };
  const element = button(label, start, { kind: "primary" });
  return element;
}
