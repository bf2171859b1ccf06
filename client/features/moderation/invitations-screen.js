/** @import { Invitation } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */

import { connection } from "../../browser/server.js";
import { numeral, t, tn } from "../../locales/text.js";
import { actions, button, dotted, field, tag } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { playerName } from "../../ui/players/names.js";
import { shareControl } from "../../ui/share-control.js";
import { showRefusal } from "../../ui/toast.js";
import { input, openForm } from "../account/request-form.js";
import { moderationPage, momentText, row, rows } from "./frame.js";
import { invitationName } from "./words.js";

const ENDED = { revoked: t("Revoked"), expired: t("Expired"), used_up: t("Used up") };

/** `/moderation/invitations`. @param {Screen} screen */
export async function show({ main }) {
  const list = h("div");
  const read = async () => {
    const { invitations } = await connection.request("mod_invitations", {});
    const listed = invitations.map((invitation) => invitationRow(invitation, changed));
    list.replaceChildren(rows(listed, t("There are no invitations yet.")));
  };
  const changed = () => void read().catch(showRefusal);
  await read();
  const needless = !connection.inviteOnly && t("This site is open to all, so nobody needs an invitation just now.");
  const make = button(t("Make an invitation"), () => invite(changed), { kind: "primary" });
  main.append(
    moderationPage("/moderation/invitations", needless && h("p", { class: "inset" }, needless), actions(make), list),
  );
}

/** @param {() => void} changed */
function invite(changed) {
  const spans = [1, 7, 30].map((days) =>
    h("option", { value: days, selected: days === 7 }, tn("{count} day", "{count} days", days)),
  );
  const content = [
    input(t("Whom it is for (optional)"), { name: "label", required: false, maxlength: 60, dir: "auto" }),
    input(t("How many it lets in"), {
      name: "uses",
      type: "number",
      required: false,
      min: 1,
      max: 1_000_000,
      placeholder: t("No limit"),
    }),
    field(t("How long it lasts"), h("select", { name: "days" }, spans, h("option", { value: "" }, t("No limit")))),
  ];
  /** @param {{invitation: Invitation}} reply */
  const made = ({ invitation }) => {
    changed();
    share(invitation);
  };
  openForm(t("Make an invitation"), "mod_invite", content, made, {
    fields: ({ label, uses, days }) => ({ label, uses: Number(uses) || null, days: Number(days) || null }),
  });
}

/** @param {Invitation} invitation */
function share(invitation) {
  const link = shareControl({ label: t("Link to join"), path: `/join/${invitation.code}` });
  openDialog(t("Invitation"), h("div", { class: "form" }, link, h("p", { class: "note" }, usageOf(invitation))));
}

/** @param {Invitation} invitation */
const usageOf = ({ state, used, uses, expires_at }) =>
  dotted(
    uses === null
      ? tn("Used {count} time", "Used {count} times", used)
      : t("Used {used} of {uses}", { used: numeral(used), uses: numeral(uses) }),
    state === "open" && expires_at !== null && t("Expires {date}", { date: momentText(expires_at) }),
  );

/** @param {Invitation} invitation @param {() => void} changed */
function invitationRow(invitation, changed) {
  const { state, maker } = invitation;
  return row(
    [h("bdi", {}, invitationName(invitation)), state !== "open" && tag(ENDED[state])],
    [...usageOf(invitation), " · ", maker ? playerName(maker) : t("The operator")],
    state === "open" && button(t("Link"), () => share(invitation), { icon: "link" }),
    state === "open" && button(t("Revoke"), () => revoke(invitation, changed)),
  );
}

/** @param {Invitation} invitation @param {() => string | void} done */
export function revoke(invitation, done) {
  const name = h("p", {}, h("strong", {}, h("bdi", {}, invitationName(invitation))));
  const text = h("p", {}, t("Its link stops working. Whoever came in by it stays."));
  openForm(t("Revoke the invitation"), "mod_revoke", [name, text], done, {
    kind: "danger",
    fields: () => ({ invite: invitation.code }),
  });
}
