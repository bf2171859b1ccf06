"""The log and the primary tables. Each table that is derived from the log is in its stream's file, in `streams/`."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    PrimaryKeyConstraint,
    SmallInteger,
    Table,
    Text,
    func,
    select,
    text,
)

schema = MetaData()

# Ids compare byte by byte on both databases, so a prefix is a range and pages come in one order.
Id = Text().with_variant(Text(collation="C"), "postgresql")
Time = BigInteger  # Milliseconds: a duration, or a moment counted from 1970.


def required(**types: object) -> list[Column[object]]:
    return [Column(name, kind, nullable=False) for name, kind in types.items()]  # type: ignore[arg-type]


# The log

events = Table(
    "events",
    schema,
    *required(stream=Id, version=Integer, at=Time, format=SmallInteger, body=Text),
    Column("request", Text),
    PrimaryKeyConstraint("stream", "version"),
    sqlite_with_rowid=False,
)

# The primary tables, which are not derived from the log

instance = Table(
    "instance",
    schema,
    Column("id", Integer, primary_key=True, autoincrement=False),
    *required(secret=LargeBinary, founded_at=Time, probed_at=Time, rebuild_due=Boolean),
    Column("url", Text),  # For the links that `klondike invite` prints.
    Column("dumped_at", Time),  # When server/dump.sh last saved this PostgreSQL database.
    Column("served_at", Time, nullable=False, server_default="0"),  # Kept fresh while any timed game is under way.
)

# What the owner has chosen. A setting without a row has its default.
settings = Table("settings", schema, Column("name", Id, primary_key=True), *required(value=Text))

downtimes = Table(
    "downtimes",
    schema,
    Column("began_at", Time, primary_key=True, autoincrement=False),
    *required(ended_at=Time),
)

players = Table(
    "players",
    schema,
    Column("id", Id, primary_key=True),
    Column("name", Text),  # Null once deleted. The row stays if a race or a tournament still lists them.
    Column("seen_at", Time, nullable=False),
    Column("account_name", Id),  # The name as compared. Null for a guest.
    Column("password_hash", Text),
    Column("merged_into", Id),  # The account that this guest signed in to.
    # A guest who has signed in is barred whenever their account is, so that no query need ask whose guest they are.
    Column("barred", Boolean, nullable=False, server_default=text("false")),
    Column("likeness", Id),  # Equal for account names that look alike.
    Column("leaving", Boolean, nullable=False, server_default=text("false")),  # A merge or erasure is unfinished.
    Column("moderator", Boolean, nullable=False, server_default=text("false")),
    Column("invitation", Id),  # The code that let them in.
    Column("removed", Boolean, nullable=False, server_default=text("false")),  # Removed from a closed site.
    # Numbers in the moderators' log: the latest act to tell the player of, and the latest that they have seen.
    Column("last_notice", Integer, nullable=False, server_default="0"),
    Column("seen_notice", Integer, nullable=False, server_default="0"),
    Column("owner", Boolean, nullable=False, server_default=text("false")),  # True of one moderator at most.
    Column("settings", Text),  # A JSON object, or null if they have chosen none.
    Column("bot", Boolean, nullable=False, server_default=text("false")),
    Index("players_by_bot", "bot"),
    Index("players_by_likeness", "likeness", unique=True),
    Index("players_by_leaving", "leaving"),
    Index("players_by_account_name", "account_name", unique=True),
    Index("players_by_merged_into", "merged_into"),
    Index("players_by_barred", "barred"),
)
DELETED = players.c.name.is_(None).label("deleted")  # `Profile.deleted` says the same in Python.

tokens = Table(
    "tokens",
    schema,
    Column("hash", Id, primary_key=True),
    Column("player", Id, ForeignKey("players.id"), nullable=False),
    Column("label", Text),  # These two are set only for a token that was made for a bot.
    Column("made_at", Time),
    Index("tokens_by_player", "player"),
)

# Tokens that were ended from elsewhere, so that a device which still holds one can be told why.
revoked_tokens = Table(
    "revoked_tokens",
    schema,
    Column("hash", Id, primary_key=True),
    *required(cause=Text, at=Time),
)

# Secrets that work once: to claim the site, to sign in another device, or to choose a new password.
codes = Table(
    "codes",
    schema,
    Column("hash", Id, primary_key=True),
    *required(purpose=Text),
    Column("player", Id),
    Column("expires_at", Time),
    Index("codes_by_player", "player"),
)

deals = Table(
    "deals",
    schema,
    Column("id", Id, primary_key=True),
    *required(kind=Text, cards=Text),
    Column("race", Id),
    Column("importer", Id),
    Column("tournament", Id),
    Column("offered_until", Time),  # Until then, the duel recorded on this deal may be given to an opponent.
    Index("deals_by_offer", "offered_until"),
    Index("deals_by_importer", "importer"),
)

# Each change to an account leaves a receipt, by which a resend of its request is recognised.
receipts = Table(
    "receipts",
    schema,
    Column("key", Id, primary_key=True),
    *required(at=Time),
    Index("receipts_by_time", "at"),
)

invitations = Table(
    "invitations",
    schema,
    Column("code", Id, primary_key=True),
    *required(made_at=Time, label=Text, used=Integer, revoked=Boolean),
    Column("maker", Id),  # Null for the operator.
    Column("expires_at", Time),
    Column("uses", Integer),
)

# What moderators have done, numbered from 1. `moderator` is null for the operator.
moderation = Table(
    "moderation",
    schema,
    Column("number", Integer, primary_key=True, autoincrement=False),
    *required(receipt=Id, at=Time, act=Text, detail=Text),
    Column("moderator", Id),
    Column("player", Id),
    Column("target", Id),
    Column("reason", Text, nullable=False, server_default=""),  # Shown to the player.
    Index("moderation_by_receipt", "receipt", unique=True),
    Index("moderation_by_moderator", "moderator", "number"),
    Index("moderation_by_player", "player", "number"),
)

# Reviews are a cache of what the solver found. Replaying the log cannot remake them, so they are not derived.
reviews = Table(
    "reviews",
    schema,
    *required(game=Id, attempt=Integer, body=Text),
    PrimaryKeyConstraint("game", "attempt"),
)

# The next two hold the engine's part of each review, for Retry and for Me. Chances are in hundredths.
# A row without figures is a claim: some node is assessing that attempt.
assessments = Table(
    "assessments",
    schema,
    *required(game=Id, attempt=Integer, player=Id, claimed_at=Time),
    *(Column(figure, Integer) for figure in ("best", "weight", "luck")),
    PrimaryKeyConstraint("game", "attempt"),
    Index("assessments_by_player", "player"),
)

faults = Table(
    "faults",
    schema,
    *required(game=Id, attempt=Integer, version=Integer, player=Id),
    *required(mark=Text, kind=Text, loss=Integer, explanation=Text),
    PrimaryKeyConstraint("game", "attempt", "version"),
    Index("faults_by_player", "player"),
)


def id_now(player: ColumnElement[str]) -> ColumnElement[str]:
    """Who an id in the log is today: the account, for a guest who has signed in. `players.now` says so in Python."""
    guest = players.alias()
    return func.coalesce(select(guest.c.merged_into).where(guest.c.id == player).scalar_subquery(), player)
