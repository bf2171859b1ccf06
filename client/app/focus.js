// When a list is drawn again without the control that has the focus, a browser starts over from the top of the page.

/** Has such a focus go to the nearest thing around that control which is still on the page. */
export function keepFocus() {
  /** @type {HTMLElement[]} The last control on a sheet to have had the focus, and what it stands in, from the inside. */
  let places = [];
  const changes = new MutationObserver(() => {
    if (places[0].isConnected || document.activeElement !== document.body) return;
    const nearest = places.find((place) => place.isConnected);
    nearest?.setAttribute("tabindex", "-1");
    nearest?.focus({ preventScroll: true });
  });
  document.addEventListener("focusin", (event) => {
    changes.disconnect();
    const path = event.composedPath().filter((each) => each instanceof HTMLElement);
    const main = path.find((each) => each.matches("main"));
    if (!main || !path.some((each) => each.matches(".page"))) return;
    places = path.slice(0, path.indexOf(main) + 1);
    changes.observe(main, { childList: true, subtree: true });
  });
}
