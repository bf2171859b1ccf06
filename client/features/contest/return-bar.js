// A bar under the header that leads back to a race, a duel or a round from every other page.

/** @import { Child } from "../../ui/dom.js" */
import { currentPath } from "../../browser/address.js";
import { t } from "../../locales/text.js";
import { linkButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { guardTaps } from "../../ui/taps.js";

stylesheet("/features/contest/return-bar.css");

const bars = h("aside", { class: "return-bars", "aria-label": t("Under way") });

/**
 * Shows a bar until `signal` is aborted.
 * @param {string} path Where it leads. @param {string} home The bar is hidden at every address that begins with this.
 * @param {AbortSignal} signal @param {Child[]} content
 */
export function returnBar(path, home, signal, ...content) {
  if (!bars.isConnected) document.querySelector("main")?.before(bars);
  guardTaps();
  const bar = bars.appendChild(h("div", {}, content, linkButton(t("Return"), path, { kind: "primary" })));
  const place = () => bar.toggleAttribute("hidden", currentPath().startsWith(home));
  const screens = new MutationObserver(place); // Each screen brings a new `main`.
  screens.observe(document.body, { childList: true });
  place();
  signal.addEventListener("abort", () => {
    screens.disconnect();
    bar.remove();
  });
  return bar;
}
