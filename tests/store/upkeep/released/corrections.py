"""Turning what an older release answered into what is right now, where an answer has changed on purpose."""

import re


def corrected(reply):
    return globals().get(f"_{reply['type']}", dict)(reply)


def _without(fields, name):
    return {each: value for each, value in fields.items() if each != name}


def _games(reply):
    """A game's `wins` leave out its race, duel or round, which has an outcome of its own. For `high`, see `_replay`."""
    games = [_without(game, "wins") if game.get("race") or game.get("contest") else game for game in reply["games"]]
    return reply | {"games": [game if game.get("counts", True) else _without(game, "high") for game in games]}


def _replay(reply):
    """A practice game's high point counts the cards that it began with."""
    steps = [
        step | {"view": _without(step["view"], "high")} if step["view"].get("practice") else step
        for step in reply["steps"]
    ]
    return reply | {"steps": steps}


def _my_data(reply):
    """An invitation's code would let a removed member in again."""
    return _without(reply, "invitation") | {"invited": bool(reply.get("invitation"))}


def _ladder(reply):
    """The house players' ratings are measured again whenever their play or the rule of a duel changes."""
    return _without(reply, "house")


def _race(reply):
    """Only a private race's own racers are told of its rematch."""
    return reply if reply["public"] or reply["joined"] else reply | {"rematch": None}


def _review(reply):
    """The solver's findings stand. The engine's were stored without reasons, so today's engine makes them again."""
    return {name: value for name, value in reply.items() if name not in ("chances", "decisions", "accuracy")}


def _deals(reply):
    """A secret deal is not listed to a stranger."""
    return reply | {"deals": [each for each in reply["deals"] if not re.fullmatch(r"[A-Za-z]\w{11}", each["deal"])]}


def _invitations(reply):
    """A dismissed moderator's invitations are revoked, and so are listed after the open ones, newest first."""
    now = [each | {"state": "revoked"} if each["label"] == "by dismissed" else each for each in reply["invitations"]]
    return reply | {"invitations": sorted(now, key=lambda each: (each["state"] != "open", -each["made_at"]))}


def _tournament(reply):
    """`players` now counts only those with a rank, which the table's own answer shows."""
    return _without(reply, "players")


def _tournaments(reply):
    return reply | {
        part: [*map(_tournament, reply[part])] for part in ("public", "own", "tournaments") if part in reply
    }


_running_tournaments = _tournaments


def _tournament_table(reply):
    """A program's entry comes last, without a rank."""
    people = [each for each in reply["entries"] if not each["program"]]
    entries = [each | {"rank": rank} for rank, each in enumerate(people, start=1)]
    entries += [each | {"rank": None} for each in reply["entries"] if each["program"]]
    own = reply["own"] and next(each for each in entries if each["player"] == reply["own"]["player"])
    return reply | {"entries": entries, "own": own}


def _tournament_csv(reply):
    """As the table. Times are milliseconds, because some regions read 12.345 as twelve thousand."""
    text = re.sub(r"\d+\.\d+", lambda time: str(round(float(time[0]) * 1000)), reply["text"])
    header, *rows = (line.split(",") for line in text.replace("seconds", "milliseconds").splitlines())
    people = [[str(rank), *row[1:]] for rank, row in enumerate((row for row in rows if row[4] == "no"), start=1)]
    programs = [["", *row[1:]] for row in rows if row[4] == "yes"]
    return reply | {"text": "".join(",".join(row) + "\r\n" for row in (header, *people, *programs))}
