"""The errors that adjlib raises on bad input."""


class AdjlibError(ValueError):
    """Bad input. The message is one line that names the cause."""


class MissingData(AdjlibError):
    """The edition lacks data that was asked for."""


def quoted(value: str) -> str:
    """A value from a file, short enough for a one-line message."""
    return repr(value if len(value) <= 40 else value[:40] + "...")
