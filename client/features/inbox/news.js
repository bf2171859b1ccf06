// Tells the player of what is unread, wherever they are. Nothing here lies over a game.

import { navigate } from "../../browser/address.js";
import { connection } from "../../browser/server.js";
import { t } from "../../locales/text.js";
import { toast } from "../../ui/toast.js";
import { followInbox, isInSight, isLoaded, markRead, unread } from "./inbox.js";
import { headlineOf, isCall, keyOf, pathOf } from "./items.js";

/** @type {Set<string> | null} What was unread at the last look, or null before the first. */
let known = null;

/** Call this after each change of screen too, since an item is read once its page has been opened. */
export function showNews() {
  markRead(unread().filter(isInSight));
  const news = unread();
  document.documentElement.toggleAttribute("data-unread", news.length > 0);
  const call = news.find((item) => isCall(item) && known && !known.has(keyOf(item)));
  known = isLoaded() ? new Set(news.map(keyOf)) : null;
  // A table has its own line for this, and some pages show the item itself.
  if (!call || connection.barred || document.querySelector(".stage, .inbox")) return;
  if (call.player && document.querySelector(`[data-rematch="${call.player.id}"]`)) return;
  toast(headlineOf(call), { label: t("Show"), run: () => navigate(String(pathOf(call))) });
}

followInbox(showNews);
document.addEventListener("visibilitychange", showNews);
