"""The errors that adjlib raises on bad input."""


class AdjlibError(ValueError):
    """Bad input. The message is one line that names the cause."""


class MissingData(AdjlibError):
    """The edition lacks data that was asked for."""


def quoted(value: object) -> str:
    """A value from a file or a caller, short enough for a one-line message."""
    text = value if isinstance(value, str) else " ".join(repr(value).split())
    short = text if len(text) <= 40 else text[:40] + "..."
    return repr(str(short)) if isinstance(value, str) else short
