import { connection } from "./connection.js";
import { navigate, startRouter } from "./router.js";
import { h } from "./ui/dom.js";
import { menuButton } from "./ui/menu.js";
import { toast } from "./ui/toast.js";

const offline = h("div", { class: "offline", role: "status" });
connection.on("offline", () => {
  offline.textContent ||= "Offline. Reconnecting…";
});
connection.on("online", () => offline.replaceChildren());
connection.on("busy", (refusal) => toast(refusal.message));
connection.on("switch", () => navigate(location.href, { replace: true }));

document.querySelector(".bar")?.prepend(menuButton());
document.body.append(offline);
startRouter();
