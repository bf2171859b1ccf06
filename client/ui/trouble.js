// Saying when the server is out of reach, and how many moves wait for it.

import { navigate } from "../browser/address.js";
import { canPlayOffline, uploads } from "../browser/offline.js";
import { connection, outbox } from "../browser/server.js";
import { isBlocked } from "../browser/storage.js";
import { sentences, t, tn } from "../locales/text.js";
import { Refusal } from "../net/refusal.js";
import { h, setChildren, setText } from "./dom.js";
import { BARRED } from "./players/barred.js";
import { toast } from "./toast.js";

const SLOW_MS = 1000;
const NEWS_MS = 15_000;
const UNKEPT = t("This browser blocks site data, so it may forget you with this tab.");

/** What is wrong with the connection, or "". */
let fault = "";
/** What stands in the line for a while, if nothing is wrong. */
let news = "";

/** Builds the page's one line for such trouble, and starts sending the moves that earlier pages left unsent. */
export function troubleLine() {
  const line = h("div", { class: "trouble", role: "status" });
  const words = h("span");
  const offer = h("a", { href: "/offline" }, t("Play offline"));
  const show = () => {
    const { moves, stalled } = outbox.backlog;
    const cause = fault || (stalled ? t("Waiting for the server…") : "");
    const unsent = moves && tn("{count} move unsent.", "{count} moves unsent.", moves);
    const text = cause ? sentences(cause, unsent) : news || (isBlocked ? UNKEPT : "");
    setText(words, text);
    setChildren(line, text ? [words, ...(cause && canPlayOffline() ? [offer] : [])] : []);
    line.toggleAttribute("data-outage", Boolean(cause));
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
  // The server closes a signed-out page's socket every few seconds, which is no outage.
  connection.on("offline", () => connection.signedOut || note(fault || t("Offline. Reconnecting…")));
  connection.on("busy", (refusal) => note(`${new Refusal(refusal).message} ${t("Retrying…")}`));
  connection.on("online", () => note(""));
  connection.on("served", () => note(""));
  // This is not a toast, since a toast would be cleared when the player's contest ends because of the bar.
  connection.on("barred", () => {
    tell(BARRED);
    setTimeout(tell, NEWS_MS);
  });
  outbox.on("change", show);
  outbox.on("dropped", (why) => toast(why));
  uploads.on("refused", () =>
    toast(t("The server did not accept an offline game."), { label: t("See why"), run: () => navigate("/games") }),
  );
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
