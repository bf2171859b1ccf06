/** @import { Screen } from "../../ui/page.js" */

import { navigate } from "../../browser/address.js";
import { connection } from "../../browser/server.js";
import { t } from "../../locales/text.js";
import { plainName } from "../../ui/players/names.js";
import { toast } from "../../ui/toast.js";

/** `/join/CODE`, for one who is in already. A stranger is shown `signed-out-screen.js` instead. @param {Screen} screen */
export function show({ signal }) {
  const goOn = () => {
    const { player, inviteOnly } = connection;
    navigate(inviteOnly ? "/club" : "/", { replace: true });
    if (player && inviteOnly) toast(t("You are a member already, as {name}.", { name: plainName(player) }));
  };
  if (connection.player) goOn();
  else connection.on("online", goOn, signal);
}
