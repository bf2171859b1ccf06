import { showBars } from "./app/bars.js";
import { keepFocus } from "./app/focus.js";
import { startRouter } from "./app/router.js";
import { prepareForOutages } from "./browser/offline.js";
import { connection } from "./browser/server.js";
import { choices } from "./browser/settings.js";
import { forget, recall, remember } from "./browser/storage.js";
import { troubleLine } from "./ui/trouble.js";

if (!recall("token")) remember("newcomer", true);
document.body.append(troubleLine());
choices.follow(connection);
startRouter();
// Whoever comes next to this browser must not find the last player's table, whichever screen they signed out on.
connection.on("switch", () => forget("table"));
connection.on("site_changed", ({ name }) => document.querySelector(".brand")?.replaceChildren(name));
showBars();
keepFocus();
prepareForOutages();
