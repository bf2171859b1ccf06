// When a list is drawn again without the control that has the focus, a browser starts over from the top of the page.

/** Moves the focus to that control's nearest ancestor that is still on the page. */
export function keepFocus() {
  /** @type {HTMLElement[]} The control that last had the focus, and then its ancestors. */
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
