"""The failures that a user can act on."""


class PitchrankError(Exception):
    """A failure whose message names the cause and the remedy. It is shown with no traceback."""


class RefusedError(PitchrankError):
    """A download that could not be fetched or may not be stored. The last good state stays."""
