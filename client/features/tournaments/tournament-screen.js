/** @import { TournamentView } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */
import { seriesPath, tournamentPath } from "../../browser/links.js";
import { connection } from "../../browser/server.js";
import { rich, t } from "../../locales/text.js";
import { dotted, iconButton } from "../../ui/controls.js";
import { h, redraw, setChildren } from "../../ui/dom.js";
import { keepScroll } from "../../ui/lists/scroll.js";
import { page } from "../../ui/page.js";
import { playerLink } from "../../ui/players/names.js";
import { copyLink } from "../../ui/share.js";
import { shareControl } from "../../ui/share-control.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { guardTaps } from "../../ui/taps.js";
import { openTournament, tournamentFeed } from "./following.js";
import { organiserTools } from "./organising.js";
import { Podium } from "./podium.js";
import { Rounds } from "./rounds.js";
import { isScheduled, Schedule } from "./schedule.js";
import { Standings } from "./standings.js";
import { closingText, tournamentName, tournamentTerms } from "./words.js";

stylesheet("/features/contest/pages.css", "/features/tournaments/tournaments.css");

/** `/tournament/ID`: the one link, from the first round to the podium. @param {Screen} screen */
export async function show(screen) {
  const { main, params, query, signal } = screen;
  guardTaps();
  const refresh = () => feed.refresh();
  const [rounds, podium, standings] = [new Rounds(refresh, signal), new Podium(), new Standings(query, refresh)];
  const schedule = new Schedule(refresh, signal);
  const organiser = organiserTools(refresh);
  const byline = h("p", { class: "terms" });
  const parts = h("div");
  const path = tournamentPath(params.tournament);
  let share = h("div");
  let sharingFirst = false;
  let shownState = "";

  /** @param {TournamentView} tournament */
  const buildPage = (tournament) => {
    share = shareControl({ label: t("Link to this tournament"), path });
    // Whoever has just created it needs the link before all else, unless a club's members find it on their page.
    sharingFirst = tournament.organising && !tournament.players && !(tournament.public && connection.inviteOnly);
    const sheet = page(
      tournamentName(tournament),
      h("p", { class: "terms" }, dotted(...tournamentTerms(tournament))),
      byline,
      parts,
    );
    sheet.classList.add("contest-page", "tournament");
    sheet.querySelector("h1")?.setAttribute("dir", "auto");
    sheet.prepend(iconButton(t("Copy link to this tournament"), "link", () => copyLink(path)));
    main.append(sheet);
  };

  /** @param {TournamentView} tournament */
  const order = (tournament) => {
    const { state } = tournament;
    if (state === "over")
      return [podium.element, rounds.step, standings.element, rounds.element, organiser.element, share];
    const step = isScheduled(tournament) ? schedule.element : rounds.step;
    const playing = [step, ...(state === "upcoming" ? [] : [rounds.element]), standings.element, organiser.element];
    return sharingFirst ? [share, ...playing] : [...playing, share];
  };

  /** @param {TournamentView} tournament */
  const update = (tournament) => {
    podium.show(standings.entries);
    const name = tournament.organiser && playerLink(tournament.organiser);
    const by = name && h("span", {}, rich("Organised by {name}", { name }));
    const season = tournament.series && h("a", { href: seriesPath(tournament.series) }, t("Season table"));
    redraw(byline, dotted(by, tournament.state === "over" && closingText(tournament), season));
    schedule.show(tournament);
    rounds.show(tournament, standings.own);
    organiser.show(tournament);
    if (!shownState) buildPage(tournament);
    setChildren(parts, order(tournament));
    if (!shownState) keepScroll(screen);
    // The podium comes in at the top, wherever the player was looking.
    else if (shownState !== tournament.state) main.scrollTop = 0;
    shownState = tournament.state;
  };
  const read = async () => {
    await standings.rested;
    const tournament = await openTournament(params.tournament, signal);
    await standings.show(tournament);
    return tournament;
  };
  const feed = tournamentFeed(read, signal);
  feed.take(await read());
  feed.follow(update, signal);
}
