// Saying when the server is out of reach, and how many moves wait for it.

import { connection, outbox } from "../browser/server.js";
import { isBlocked } from "../browser/storage.js";
import { sentences, t, tn } from "../locales/text.js";
import { Refusal } from "../net/refusal.js";
import { BARRED } from "./barred.js";
import { h, setText } from "./dom.js";
import { toast } from "./toast.js";

const SLOW_MS = 1000;
const NEWS_MS = 15_000;
const UNKEPT = t("This browser blocks site data, so it may forget you with this tab.");

/** What is wrong with the connection, or "". */
let fault = "";
/** What stands in the line for a while, if nothing is wrong. */
let news = "";

/** The page's one line for all this. It starts on what earlier pages left unsent. */
export function troubleLine() {
  const line = h("div", { class: "trouble", role: "status" });
  const show = () => {
    const { moves, stalled } = outbox.backlog;
    const cause = fault || (stalled ? t("Waiting for the server…") : "");
    const unsent = moves && tn("{count} move unsent.", "{count} moves unsent.", moves);
    setText(line, cause ? sentences(cause, unsent) : news || (isBlocked ? UNKEPT : ""));
  };
  /** @param {string} text */
  const note = (text) => {
    fault = text;
    show();
  };
  const tell = (text = "") => {
    news = text;
    show();
  };
  // The server hangs up every few seconds on a page that is nobody.
  connection.on("offline", () => connection.signedOut || note(fault || t("Offline. Reconnecting…")));
  connection.on("busy", (refusal) => note(`${new Refusal(refusal).message} ${t("Retrying…")}`));
  connection.on("online", () => note(""));
  connection.on("served", () => note(""));
  // No toast, which would go with the game that the bar has just ended.
  connection.on("barred", () => {
    tell(BARRED);
    setTimeout(tell, NEWS_MS);
  });
  outbox.on("change", show);
  outbox.on("dropped", (why) => toast(why));
  outbox.sendUnsent();
  show();
  return line;
}

/**
 * A dialog hides the page's line, so it says for itself why its request takes so long.
 * @template Reply @param {Promise<Reply>} request @param {Element} line
 */
export async function waitFor(request, line) {
  const timer = setInterval(() => {
    if (!line.isConnected) clearInterval(timer);
    setText(line, fault || t("Waiting for the server…"));
  }, SLOW_MS);
  try {
    return await request;
  } finally {
    clearInterval(timer);
    setText(line, "");
  }
}
