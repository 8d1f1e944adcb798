"""The failures that a user can act on."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError


class PitchrankError(Exception):
    """A failure whose message names the cause and the remedy. It is shown with no traceback."""


class MistakeError(PitchrankError):
    """A request that cannot be met, found before anything changed. The pipeline is not at fault."""


class RefusedError(PitchrankError):
    """A download that could not be fetched or may not be stored. The last good state stays."""


class HostKeyError(Exception):
    """An SFTP server that did not prove to be the known one. The text is a clause about it."""


class KeptBackError(PitchrankError):
    """A run that published what it could, but not a fit that failed its diagnostics."""

    def __init__(self, message: str, summary: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.summary = list(summary)


def explain(error: "ValidationError") -> str:
    """Each bad value's name and fault, on one line and without the value, which may be secret."""
    faults = ((".".join(map(str, e["loc"])), e["msg"]) for e in error.errors())
    return "; ".join(": ".join(filter(None, fault)) for fault in faults)
