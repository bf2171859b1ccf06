/** @import { View } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */
import { navigate } from "../../browser/address.js";
import { tournamentPath } from "../../browser/links.js";
import { connection } from "../../browser/server.js";
import { hasEnded } from "../../game/views.js";
import { t } from "../../locales/text.js";
import { h, setText } from "../../ui/dom.js";
import { guardTaps } from "../../ui/taps.js";
import { showRefusal } from "../../ui/toast.js";
import { playContest } from "../contest/contest-table.js";
import { endOf } from "../contest/timer.js";
import { openGame, stalledGame } from "../play/dealing.js";
import { glance } from "./following.js";

/** `/tournament/ID/round/N`. It never begins a round, since a link or Back must not spend an attempt. @param {Screen} screen */
export async function show(screen) {
  const { main, params, signal } = screen;
  guardTaps();
  main.append(h("p", { class: "waiting" }, t("Opening the game…")));
  const done = () => navigate(tournamentPath(params.tournament), { replace: true });
  const view = await begunGame(screen);
  if (signal.aborted) return;
  if (!view?.contest || hasEnded(view)) return done();

  const { limit_ms, round } = view.contest;
  let endsAt = endOf(view, limit_ms);
  const verdict = h("span", {}, t("Round {round} is over.", { round: Number(round) }));
  // The organiser may have ended it, with time still on the clock.
  const explain = async () => {
    const { removed, closes_in_ms } = await glance(params.tournament, signal);
    if (removed) setText(verdict, t("You have been removed from this tournament."));
    else if (!closes_in_ms) setText(verdict, t("The tournament has closed."));
  };
  const { session } = playContest(view, screen, {
    billing: {
      title: t("Tournament, round {round}", { round: Number(round) }),
      givingUp: () => t("The most cards that you have had home still count, but you cannot play this round again."),
    },
    endsAt: () => endsAt - connection.clockAhead,
    limitMs: limit_ms,
    verdict,
    onwards: t("Continue"),
    onEnded: ({ status }) => status === "timed_out" && explain().catch(showRefusal),
    done,
  });
  // The server gives back the time that an outage took.
  session.on("change", () => {
    endsAt = endOf(session.view, limit_ms);
  });
}

/** @param {Screen} screen @returns {Promise<View | undefined>} */
async function begunGame({ params, handover, signal }) {
  const held = /** @type {View | null} */ (handover ?? stalledGame());
  if (held?.contest?.id === params.tournament && String(held.contest.round) === params.round) return held;
  const { rounds } = await glance(params.tournament, signal);
  const begun = rounds.find(({ round, ended }) => String(round) === params.round && !ended);
  return begun && openGame(begun.game);
}
