// Looking for an opponent. It goes on only while the page is in sight, since a player would lose a duel that ran unseen.

/** @import { DuelView } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */
import { navigate } from "../../browser/address.js";
import { connection } from "../../browser/server.js";
import { drawName } from "../../game/words.js";
import { t } from "../../locales/text.js";
import { requestId } from "../../net/connection.js";
import { refusedAs } from "../../net/refusal.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { setTitle } from "../../ui/page.js";
import { nowOrNever, whenShown } from "../contest/now-or-never.js";
import { noteAnyDuel } from "../contest/running.js";

/** @param {1 | 3} draw @param {Screen} screen @returns {Promise<DuelView | null>} Null if the player has left. */
export async function seek(draw, { main, signal }) {
  const leave = button(t("Cancel"), () => navigate("/compete", { replace: true }));
  setTitle(t("Duel"));
  main.replaceChildren(
    h(
      "div",
      { class: "stage countdown seeking" },
      h("h1", {}, t("Looking for an opponent…")),
      h("p", {}, drawName(draw)),
      leave,
    ),
  );
  while (!signal.aborted) {
    await whenShown(signal);
    const duel = await seekOnce(draw, signal);
    if (duel && !signal.aborted) return duel;
  }
  return null;
}

/** Null if it was cancelled. @param {1 | 3} draw @param {AbortSignal} signal */
async function seekOnce(draw, signal) {
  const [request, asking] = [requestId(), new AbortController()];
  const cancel = () => {
    asking.abort();
    connection.tell("cancel", { request });
    noteAnyDuel();
  };
  signal.addEventListener("abort", cancel, { signal: asking.signal });
  document.addEventListener("visibilitychange", () => document.hidden && cancel(), { signal: asking.signal });
  try {
    return await nowOrNever("seek", { draw }, request);
  } catch (error) {
    if (refusedAs(error, "cancelled")) return null;
    throw error;
  } finally {
    asking.abort();
  }
}
