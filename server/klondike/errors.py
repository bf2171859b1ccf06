"""Every way in which Klondike says no. A message is one sentence, written for the person who asked."""

from typing import ClassVar, Literal, TypeAlias

from klondike.phrases import Phrase, Value, translatable


class Refusal(Exception):
    """A request that changed nothing. `code` is its name on the wire."""

    code: ClassVar[str]

    def __init__(self, text: str | Phrase, /, **values: Value) -> None:
        self.phrase = text if isinstance(text, Phrase) else Phrase(text, values)
        super().__init__(str(self.phrase))


class BadRequest(Refusal):
    code = "bad_request"


class Unauthorized(Refusal):
    code = "unauthorized"


RevokedBy: TypeAlias = Literal["password_changed", "password_reset", "deleted"]


class Revoked(Unauthorized):
    """A token that was ended from elsewhere."""

    def __init__(self, text: str, by: RevokedBy) -> None:
        super().__init__(text)
        self.by = by


class Forbidden(Refusal):
    code = "forbidden"


class NotFound(Refusal):
    code = "not_found"


class IllegalAction(Refusal):
    code = "illegal_action"


class RateLimited(Refusal):
    code = "rate_limited"


class Unavailable(Refusal):
    code = "unavailable"


class NameTaken(Refusal):
    code = "name_taken"


class Cancelled(Refusal):
    code = "cancelled"


class Failed(Refusal):
    """A fault of the server's own."""

    code = "server_error"


class Damaged(Refusal):
    """A stream whose stored events cannot be read. Trying again will not help."""

    code = "damaged"


class Stale(Refusal):
    code = "stale"

    def __init__(self, view: object) -> None:
        super().__init__(translatable("The game has moved on since that action was chosen."))
        self.view = view
