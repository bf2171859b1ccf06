import { currentPath } from "../browser/address.js";
import { connection } from "../browser/server.js";
import { site } from "../browser/site.js";
import { openSettings } from "../features/settings/settings-dialog.js";
import { t } from "../locales/text.js";
import { unlessBarred } from "../ui/barred.js";
import { iconButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { languagePicker } from "../ui/language-picker.js";
import { menuCommands } from "../ui/menu-commands.js";

const MENU = [
  { path: "/", label: t("Play"), icon: "cards", inHeader: true },
  { path: "/daily", label: t("Daily deal"), icon: "calendar", inHeader: true },
  { path: "/duel", label: t("Start a duel"), icon: "duel", competes: true },
  { path: "/ladder", label: t("Ladder"), icon: "ladder", inHeader: true },
  { path: "/races", label: t("Races"), icon: "race", inHeader: true },
  { path: "/tournaments", label: t("Tournaments"), icon: "podium", inHeader: true },
  { path: "/deals", label: t("Leaderboards"), icon: "trophy", inHeader: true },
  { path: "/games", label: t("My games"), icon: "history", inHeader: true },
  { path: "/stats", label: t("Statistics"), icon: "chart", inHeader: true },
  { path: "/profile", label: t("My rating"), icon: "trophy" },
  { path: "/account", label: t("Account"), icon: "person" },
  { path: "/help", label: t("How to play"), icon: "help" },
];

export const menuButton = () => iconButton(t("Menu"), "menu", openMenu);

/** @param {string} href @param {(Node | string)[]} content */
const link = (href, ...content) => h("a", { href, "aria-current": href === currentPath() && "page" }, content);

/** The menu's links again, for a header with room to spare. @param {AbortSignal} signal */
export function headerLinks(signal) {
  const name = h("bdi");
  const showName = () => name.replaceChildren(connection.player?.name ?? t("Account"));
  showName();
  connection.on("player", showName, signal);
  const links = MENU.filter((entry) => entry.inHeader).map(({ path, label }) => link(path, label));
  return h(
    "nav",
    { class: "header-links", "aria-label": t("Site") },
    h("div", {}, links),
    link("/account", icon("person"), name),
  );
}

function openMenu() {
  const links = MENU.map((entry) => {
    const way = link(entry.path, icon(entry.icon), entry.label);
    return entry.competes ? unlessBarred(way) : way;
  });
  if (connection.moderator) links.push(link("/moderation", icon("shield"), t("Moderation")));
  const buttons = [
    { label: t("Settings"), icon: "settings", run: openSettings },
    ...[...menuCommands].filter((command) => !command.withheld && command.usable?.() !== false),
  ].map((command) => {
    const onclick = () => {
      drawer.close();
      command.run();
    };
    return h("button", { type: "button", onclick }, icon(command.icon), command.label);
  });
  const menus = [h("nav", { class: "menu" }, links), h("div", { class: "menu" }, buttons)];
  const welcome = site.welcome !== "" && h("p", { class: "note", dir: "auto" }, site.welcome);
  const drawer = openDialog(site.name, welcome, menus, languagePicker());
  drawer.classList.add("drawer");
}
