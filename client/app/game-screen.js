/** @import { Screen } from "../ui/page.js" */

import { navigate } from "../browser/address.js";
import { contestPath } from "../browser/links.js";
import { shelf } from "../browser/offline.js";
import { connection } from "../browser/server.js";
import { isUnderWay } from "../features/offline/dealing.js";
import { stalledGame } from "../features/play/dealing.js";
import { show as play } from "../features/play/play-screen.js";
import { hasEnded } from "../game/views.js";
import { t } from "../locales/text.js";
import { h } from "../ui/dom.js";
import { styled } from "../ui/stylesheet.js";

/** `/game/ID`: its owner plays on, and others watch. Once it has ended, it is a replay. The owner of a contest's game is taken to the contest. @param {Screen} screen */
export async function show(screen) {
  const isAtHand = stalledGame()?.game === screen.params.game || isUnderWay(shelf.game(screen.params.game));
  if (screen.handover || history.state?.game || isAtHand) return play(screen);
  const waiting = screen.main.appendChild(h("p", { class: "waiting" }, t("Opening the game…")));
  const info = await connection.request("game_info", { game: screen.params.game });
  const puzzle = info.own && info.deal?.match(/^puzzle-(.+)/)?.[1];
  if (puzzle) return navigate("/puzzles", { replace: true, state: { puzzle } });
  if (info.own && info.contest) return navigate(contestPath(info.contest), { replace: true });
  const replay = info.own && !hasEnded(info) ? null : await styled(import("../features/replay/replay-screen.js"));
  if (screen.signal.aborted) return;
  waiting.remove();
  await (replay ? replay.open(screen, info, "watch") : play(screen));
}
