"""The one kind of error that users are meant to read."""

from core.model.text import DisplayText


class Refusal(Exception):
    """What was asked cannot be done, for a reason that it names. Nothing was changed."""

    def __init__(self, reason: DisplayText) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        return str(self.reason)
