// Signing in: by password, or by a recovery code.

/** @import { Named } from "../../net/messages.js" */
import { uploads } from "../../browser/offline.js";
import { connection } from "../../browser/server.js";
import { t } from "../../locales/text.js";
import { button, segmented } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { isolated, plainName } from "../../ui/players/names.js";
import { offerRecoveryCode } from "./codes.js";
import { nameField, newPasswordField, passwordField, VERBATIM } from "./fields.js";
import { leaveGuest } from "./left-guest.js";
import { input, note, openForm } from "./request-form.js";

export function signInFields() {
  const name = nameField(null);
  const forgot = button(t("Forgot your password?"), () => {
    forgot.closest("dialog")?.close();
    recover(name.querySelector("input")?.value);
  });
  forgot.classList.add("quiet", "forgot");
  return [name, passwordField(t("Password")), forgot];
}

/** @param {{token: string}} welcome */
export function signedIn({ token }) {
  connection.switchTo(token);
  return t("You are signed in.");
}

/** Runs once the server has welcomed the token that this browser is about to switch to. @param {() => void} then */
export function onceWelcomed(then) {
  const waiting = new AbortController();
  const welcomed = () => {
    waiting.abort();
    queueMicrotask(then); // The router first shows the screen afresh for the new player.
  };
  connection.on("online", welcomed, waiting.signal);
}

/**
 * What every way of signing in shares: more `content` for its form, the `choice` to send, and what to do when `done`.
 * A browser may be shared, so a guest who has played is asked whose the games are. A barred guest always stays behind.
 */
export function signingIn() {
  const { player, barred } = connection;
  const guest = player?.account ? null : player;
  const question = h("div", { class: "whose-games", hidden: true });
  const asking = guest && !barred && hasPlayed();
  if (asking) asking.then((played) => played && askWhoseGames(question, guest));
  let bring_games = true;
  /** @param {Record<string, string>} typed */
  const choice = async ({ games }) => {
    if ((await asking) && !games) throw new Error(t("Say whether those games are yours."));
    bring_games = !barred && games !== "leave";
    return { bring_games };
  };
  /** @param {{token: string}} welcome */
  const done = (welcome) => {
    if (guest && !bring_games) leaveGuest(guest);
    return signedIn(welcome);
  };
  const bar = guest && barred && note(t("This guest is barred, so their games stay behind."));
  return { content: [question, bar], choice, done };
}

export function signIn() {
  const { content, choice, done } = signingIn();
  openForm(t("Sign in"), "sign_in", [...signInFields(), ...content], done, {
    fields: async (typed) => ({ name: typed.name, password: typed.password, ...(await choice(typed)) }),
  });
}

/** @param {string} [name] */
function recover(name) {
  const { content, choice, done } = signingIn();
  const fields = [
    nameField(name),
    input(t("Recovery code"), { name: "code", autocomplete: "one-time-code", ...VERBATIM }),
    note(t("If you have none, ask a moderator of this site for one.")),
    newPasswordField(t("New password"), "new_password"),
  ];
  let password = "";
  /** @param {{token: string}} welcome */
  const recovered = (welcome) => {
    onceWelcomed(() => offerRecoveryCode(password));
    return done(welcome);
  };
  openForm(t("Sign in"), "recover", [...fields, ...content], recovered, {
    title: t("Choose a new password"),
    fields: async (typed) => {
      password = typed.new_password;
      return { name: typed.name, code: typed.code, new_password: password, ...(await choice(typed)) };
    },
  });
}

async function hasPlayed() {
  await uploads.sendUnsent();
  return connection.request("list_games", { begun: true }).then(
    ({ games }) => games.length > 0,
    () => true,
  );
}

/** @param {HTMLElement} place @param {Named} guest */
function askWhoseGames(place, guest) {
  const question = t("Are the games that {name} played here yours?", { name: isolated(plainName(guest)) });
  const answers = { bring: t("Yes, bring them"), leave: t("No, leave them") };
  place.append(
    segmented(question, "games", answers, ""),
    note(t("If you leave them, they are here again when you sign out.")),
  );
  place.hidden = false;
}
