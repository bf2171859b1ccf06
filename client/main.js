import { connection } from "./connection.js";
import { navigate, startRouter } from "./router.js";
import { h, setText } from "./ui/dom.js";
import { menuButton } from "./ui/menu.js";

const trouble = h("div", { class: "trouble", role: "status" });
connection.on("offline", () => setText(trouble, trouble.textContent || "Offline. Reconnecting…"));
connection.on("busy", (refusal) => setText(trouble, `${refusal.message} Retrying…`));
for (const relief of ["online", "served"]) connection.on(relief, () => setText(trouble, ""));
connection.on("switch", () => navigate(location.href, { replace: true }));

document.querySelector(".bar")?.prepend(menuButton());
document.body.append(trouble);
startRouter();
