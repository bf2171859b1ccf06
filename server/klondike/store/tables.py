"""The schema. Every table is the log, primary, or derived; `klondike rebuild` remakes the derived ones."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    PrimaryKeyConstraint,
    SmallInteger,
    Table,
    Text,
    text,
)

from klondike.game import ranking

schema = MetaData()

# Ids compare byte by byte on both databases, so a prefix is a range and pages come in one order.
Id = Text().with_variant(Text(collation="C"), "postgresql")
Time = BigInteger  # Milliseconds, since 1970 where it is a moment.


def _required(**types: object) -> list[Column[object]]:
    return [Column(name, kind, nullable=False) for name, kind in types.items()]  # type: ignore[arg-type]


# The log

events = Table(
    "events",
    schema,
    *_required(stream=Id, version=Integer, at=Time, format=SmallInteger, body=Text),
    Column("request", Text),
    PrimaryKeyConstraint("stream", "version"),
    sqlite_with_rowid=False,
)

# Primary

instance = Table(
    "instance",
    schema,
    Column("id", Integer, primary_key=True, autoincrement=False),
    *_required(secret=LargeBinary, founded_at=Time, probed_at=Time, rebuild_due=Boolean),
    Column("url", Text),  # For the links that `klondike invite` prints.
    Column("served_at", Time, nullable=False, server_default="0"),  # Kept fresh while any timed game is under way.
)

downtimes = Table(
    "downtimes",
    schema,
    Column("began_at", Time, primary_key=True, autoincrement=False),
    *_required(ended_at=Time),
)

players = Table(
    "players",
    schema,
    Column("id", Id, primary_key=True),
    Column("name", Text),  # Null once deleted; the row stays only for their races and tournaments.
    Column("seen_at", Time, nullable=False),
    Column("account_name", Id),  # The name as compared. Null for a guest.
    Column("password_hash", Text),
    Column("heir", Id),  # The account that this guest signed in to.
    # A guest who has signed in is barred whenever their account is, so that no query need ask whose guest they are.
    Column("barred", Boolean, nullable=False, server_default=text("false")),
    Column("likeness", Id),  # Equal for account names that look alike.
    Column("leaving", Boolean, nullable=False, server_default=text("false")),  # Its past is yet to merge, or to go.
    Column("moderator", Boolean, nullable=False, server_default=text("false")),
    Column("invitation", Id),  # The code that let them in.
    Column("removed", Boolean, nullable=False, server_default=text("false")),  # From a closed site.
    # Numbers in the moderators' log: the latest act to tell the player of, and the latest that they have seen.
    Column("last_notice", Integer, nullable=False, server_default="0"),
    Column("seen_notice", Integer, nullable=False, server_default="0"),
    Index("players_by_likeness", "likeness", unique=True),
    Index("players_by_leaving", "leaving"),
    Index("players_by_account_name", "account_name", unique=True),
    Index("players_by_heir", "heir"),
    Index("players_by_barred", "barred"),
)

tokens = Table(
    "tokens",
    schema,
    Column("hash", Id, primary_key=True),
    Column("player", Id, ForeignKey("players.id"), nullable=False),
    Index("tokens_by_player", "player"),
)

# Tokens that were ended from elsewhere, so that a device which still holds one can be told why.
revoked_tokens = Table(
    "revoked_tokens",
    schema,
    Column("hash", Id, primary_key=True),
    *_required(cause=Text, at=Time),
)

deals = Table(
    "deals",
    schema,
    Column("id", Id, primary_key=True),
    *_required(kind=Text, cards=Text),
    Column("race", Id),
    Column("importer", Id),
    Column("tournament", Id),
    Column("offered_until", Time),  # While the duel that was recorded on it may be dealt to an opponent.
    Index("deals_by_offer", "offered_until"),
    Index("deals_by_importer", "importer"),
)

# A change to an account that has been made, by which its resend is known.
receipts = Table(
    "receipts",
    schema,
    Column("key", Id, primary_key=True),
    *_required(at=Time),
    Index("receipts_by_time", "at"),
)

invitations = Table(
    "invitations",
    schema,
    Column("code", Id, primary_key=True),
    *_required(made_at=Time, label=Text, used=Integer, revoked=Boolean),
    Column("maker", Id),  # Null for the operator.
    Column("expires_at", Time),
    Column("uses", Integer),
)

# What moderators have done, numbered from 1. `moderator` is null for the operator.
moderation = Table(
    "moderation",
    schema,
    Column("number", Integer, primary_key=True, autoincrement=False),
    *_required(receipt=Id, at=Time, act=Text, detail=Text),
    Column("moderator", Id),
    Column("player", Id),
    Column("target", Id),
    Column("reason", Text, nullable=False, server_default=""),  # For the player.
    Index("moderation_by_receipt", "receipt", unique=True),
    Index("moderation_by_moderator", "moderator", "number"),
    Index("moderation_by_player", "player", "number"),
)

# What the solver found. It can be found again, but not by replaying, so it does not count as derived.
reviews = Table(
    "reviews",
    schema,
    *_required(game=Id, attempt=Integer, body=Text),
    PrimaryKeyConstraint("game", "attempt"),
)

# Derived. `passes` is 0 for no limit, since a null cannot be part of a key.

# As text, since a partial index serves only a query that repeats its condition without parameters.
AGAINST_THE_CLOCK = "ends_at IS NOT NULL AND status = 'playing'"

games = Table(
    "games",
    schema,
    Column("id", Id, primary_key=True),
    Column("player", Id, ForeignKey("players.id"), nullable=False),
    *_required(deal=Id, draw=SmallInteger, scoring=Text, passes=SmallInteger, counts=Boolean),
    Column("race", Id),
    *_required(version=Integer, status=Text, attempt=Integer, moves=Integer, score=Integer, elapsed_ms=Time),
    *_required(foundation_cards=SmallInteger, down=SmallInteger, played_at=Time, board=Text),
    Column("high", Text, nullable=False, server_default="{}"),  # As JSON: one value more in a move's commit, not four.
    Column("contest", Text),
    Column("contest_id", Id),
    Column("ends_at", Time),
    Index("games_by_end", "ends_at", sqlite_where=text(AGAINST_THE_CLOCK), postgresql_where=text(AGAINST_THE_CLOCK)),
    Index("games_by_deal", "deal"),
    Index("games_by_player", "player", "played_at", "id", "status"),
)

results = Table(
    "results",
    schema,
    *_required(player=Id, ended_at=Time, game=Id, attempt=Integer),
    *_required(deal=Id, draw=SmallInteger, scoring=Text, passes=SmallInteger, counts=Boolean, raced=Boolean),
    *_required(foundation_cards=SmallInteger, elapsed_ms=Time, moves=Integer, score=Integer),
    *_required(undos=Integer, hints=Integer),
    Column("pauses", Integer, nullable=False, server_default="0"),
    Column("program", Boolean, nullable=False, server_default=text("false")),
    # Statistics read a player's every result, so those lie together: in the key itself on both databases.
    PrimaryKeyConstraint(
        "player",
        "ended_at",
        "game",
        "attempt",
        postgresql_include=[
            "counts",
            "draw",
            "scoring",
            "passes",
            "foundation_cards",
            "elapsed_ms",
            "hints",
            "score",
            "program",
            "raced",
        ],
    ),
    Index("results_by_game", "game", "attempt", unique=True),
    Index("results_by_time", "ended_at"),
    sqlite_with_rowid=False,
)

# Less is better in every column of an order, so that "ahead of" is one comparison of rows and one range of an index.
_NEGATED = {"-foundation_cards": "cards_left", "-score": "minus_score"}
ORDERS = {
    order: (*(_NEGATED.get(name, name) for name in figures), "ended_at", "player")
    for order, figures in ranking.ORDERS.items()
}

entries = Table(
    "entries",
    schema,
    # `standing` is the id of the deal history that the entry comes from.
    *_required(standing=Id, board=Id, player=Id),  # `board` is one column, since a rank tests it on every entry.
    *_required(game=Id, attempt=Integer, cards_left=SmallInteger, elapsed_ms=Time, moves=Integer),
    *_required(minus_score=Integer, undos=Integer, ended_at=Time, assisted=Boolean),
    Column("pauses", Integer, nullable=False, server_default="0"),
    Column("program", Boolean, nullable=False, server_default=text("false")),
    PrimaryKeyConstraint("standing", "board"),
    *(Index(f"entries_by_{name}", "board", *order, "program") for name, order in ORDERS.items()),
)

races = Table(
    "races",
    schema,
    Column("id", Id, primary_key=True),
    Column("host", Id),
    *_required(draw=SmallInteger, scoring=Text, passes=SmallInteger, limit_ms=Time, public=Boolean),
    *_required(started=Boolean, racers=SmallInteger),
    Column("due_at", Time),  # Null once it is over.
    Index("races_by_due", "due_at"),
)

racers = Table(
    "racers",
    schema,
    *_required(race=Id, player=Id),
    Column("game", Id),
    Column("place", SmallInteger),
    PrimaryKeyConstraint("race", "player"),
    Index("racers_by_player", "player"),
)

LADDER_ORDER = "provisional", "minus_rating", "player"

ratings = Table(
    "ratings",
    schema,
    *_required(player=Id, draw=SmallInteger, version=Integer),
    *_required(provisional=SmallInteger, minus_rating=Integer, duels=Integer, won=Integer),
    PrimaryKeyConstraint("player", "draw"),
    Index("ratings_by_rank", "draw", *LADDER_ORDER),
)

# Those that have ended. `rating` is the player's afterwards; `performance` and `opponent` are JSON.
duels = Table(
    "duels",
    schema,
    Column("id", Id, primary_key=True),
    *_required(player=Id, draw=SmallInteger, deal=Id, starts_at=Time, ends_at=Time, ended_at=Time, outcome=Text),
    *_required(rating_before=Integer, rating=Integer, deviation=SmallInteger, rated=Boolean),
    *_required(performance=Text, opponent=Text),
    Column("void_by", Text),
    Column("recorded", Boolean, nullable=False, server_default=text("false")),  # Whether it is fit to be an opponent.
    Index("duels_by_deal", "deal"),
    Index("duels_by_player", "player", "ended_at", "id", "deal"),
)

tournaments = Table(
    "tournaments",
    schema,
    Column("id", Id, primary_key=True),
    Column("organiser", Id),
    *_required(version=Integer, public=Boolean, closes_at=Time, is_closed=Boolean, is_over=Boolean),
    Index("tournaments_by_close", "is_over", "public", "closes_at"),
    Index("tournaments_by_organiser", "organiser", "closes_at"),
)

TABLE_ORDER = "program", "minus_cards", "elapsed_ms", "joined_at", "player"

entrants = Table(
    "entrants",
    schema,
    Column("id", Id, primary_key=True),
    *_required(version=Integer, tournament=Id, player=Id, minus_cards=SmallInteger, elapsed_ms=Time, joined_at=Time),
    *_required(rounds=Text),  # As JSON.
    Column("program", SmallInteger, nullable=False, server_default="0"),  # 1 for a marked entry, which comes last.
    Column("removed_by", Text),  # "organiser" or "moderator".
    Index("entrants_by_rank", "tournament", "removed_by", *TABLE_ORDER),
)
