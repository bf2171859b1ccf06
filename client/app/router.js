import { addressOf, currentPath, navigate, onNavigate } from "../browser/address.js";
import { reloadWhenReachable } from "../browser/reload.js";
import { connection } from "../browser/server.js";
import { keepTokenInHistory, recall } from "../browser/storage.js";
import { t } from "../locales/text.js";
import { button, linkButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { emptyState, page } from "../ui/page.js";
import { markCurrentPlace, placesBar } from "../ui/places.js";
import { isIncomplete, NotLoaded, styled } from "../ui/stylesheet.js";
import { showNews } from "./bars.js";
import { DOORS, ROUTES } from "./routes.js";

/** A screen that is still empty after this long says why. */
const SLOW_MS = 500;
const NO_PAGE = t("There is no page at this address.");

const places = placesBar();
let visit = new AbortController();
/** After a reload, the page may not reload itself until the player acts or the socket reconnects. This prevents a loop. */
let mayReload = !performance.getEntriesByType("navigation").some((entry) => "type" in entry && entry.type === "reload");
let beganOnControl = false;

export function startRouter() {
  document.querySelector(".brand")?.after(places);
  onNavigate(showScreen);
  document.addEventListener("click", followLink);
  document.addEventListener("mousedown", preventStraySelection);
  connection.on("switch", () => navigate(location.href, { replace: true }));
  const allowReload = () => {
    mayReload = true;
  };
  connection.on("reconnect", allowReload);
  for (const type of ["click", "keydown", "popstate"]) addEventListener(type, allowReload, { capture: true });
  showScreen();
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  if (!link.href.startsWith(location.origin + addressOf("/")) || link.target || link.hasAttribute("download")) return;
  event.preventDefault();
  navigate(link.href, { replace: link.href === location.href });
}

/** The second half of a double click on a link lands on the next screen, and would select all of it. @param {MouseEvent} event */
function preventStraySelection(event) {
  if (event.detail === 1) beganOnControl = event.target instanceof Element && !!event.target.closest("a, button");
  else if (beganOnControl) event.preventDefault();
}

/** @param {string} path */
function routeTo(path) {
  for (const [route, load] of Object.entries(ROUTES)) {
    const match = path.match(`^${route.replace(/:(\w+)/g, "(?<$1>[^/]+)")}/?$`);
    if (!match) continue;
    const params = Object.entries(match.groups ?? {}).map(([name, part]) => [name, decodeURIComponent(part)]);
    return { load, params: Object.fromEntries(params) };
  }
  throw new Error(NO_PAGE);
}

/** @param {unknown} [handover] */
async function showScreen(handover) {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  connection.screen = signal;
  keepTokenInHistory();
  const main = h("main", { tabindex: -1 });
  const tools = h("div", { class: "tools" }, ownName(signal));
  markCurrentPlace(places);
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  document.querySelector("main")?.replaceWith(main);
  document.querySelector(".tools")?.replaceWith(tools);
  main.focus();
  setTimeout(() => main.setAttribute("data-waiting", t("Waiting for the server…")), SLOW_MS);
  try {
    if (mayBeStranger()) await untilWelcomed(main, signal);
    const { load, params } = routeTo(currentPath());
    const query = new URLSearchParams(location.search);
    const screen = await styled(
      connection.signedOut && !DOORS.test(currentPath())
        ? import("../features/account/signed-out-screen.js")
        : load(query),
    );
    if (signal.aborted) return;
    await screen.show({ main, tools, params, query, handover, signal });
    if (!connection.signedOut) showNews();
    // A chunk failed to load on an earlier screen. This is a safe time to reload, since the new screen holds no input yet.
    if (isIncomplete() && mayReload && connection.online) reloadWhenReachable(signal);
  } catch (error) {
    if (error instanceof NotLoaded && mayReload) {
      // Either the server is out of reach, or an upgrade has replaced this page's files. A reload mends both.
      reloadWhenReachable(signal);
      await new Promise((resolve) => setTimeout(resolve, SLOW_MS));
    }
    if (!signal.aborted) main.replaceChildren(page(t("That did not open"), explain(/** @type {Error} */ (error))));
  }
}

/** @param {AbortSignal} signal */
function ownName(signal) {
  const name = h("bdi");
  const showName = () => name.replaceChildren(connection.player?.name ?? t("Account"));
  showName();
  connection.on("player", showName, signal);
  return h("a", { class: "own-name", href: "/account" }, name);
}

/** Without a token, only a cookie can still let this browser into a closed site. */
const mayBeStranger = () => connection.inviteOnly && !connection.signedOut && recall("token") === null;

/** For a stranger this never resolves: the sign-in screen replaces this one. @param {HTMLElement} main @param {AbortSignal} signal */
async function untilWelcomed(main, signal) {
  main.classList.add("members-only");
  await new Promise((resolve) => connection.on("online", resolve, signal));
  main.classList.remove("members-only");
}

/** @param {Error} error */
function explain(error) {
  const home = linkButton(t("Back to the table"), "/", { kind: "primary" });
  if (!(error instanceof NotLoaded)) return emptyState(error instanceof URIError ? NO_PAGE : error.message, home);
  if (mayReload) return emptyState(t("This page will open once the server can be reached."), home);
  const reload = () => reloadWhenReachable(visit.signal);
  return emptyState(error.message, button(t("Try again"), reload, { kind: "primary" }));
}
