"""Where cached files live, and how files are written without ever being half there."""

import hashlib
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
DATA = _PACKAGE / "data"


def cache_folder() -> Path:
    """`ADJLIB_CACHE`, or else the system's usual cache folder."""
    if chosen := os.environ.get("ADJLIB_CACHE"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_cache_path("adjlib")


@contextmanager
def atomic(path: str | Path) -> Iterator[Path]:
    """Give a scratch path that replaces `path` only if the block ends without an error."""
    if Path(path).exists() and not Path(path).is_file():
        yield Path(path)  # a device or a pipe must be written to, not replaced
        return
    target = Path(path).resolve()
    scratch = target.with_name(f".{target.name}.{uuid.uuid4().hex[:8]}.part")
    try:
        yield scratch
        with scratch.open("r+b") as written:
            os.fsync(written.fileno())
        if target.exists():
            shutil.copymode(target, scratch)
        scratch.replace(target)
    except OSError as error:
        if error.filename in (scratch, str(scratch)):
            error.filename = str(path)
        raise
    finally:
        scratch.unlink(missing_ok=True)


def code_digest(*patterns: str) -> str:
    """A digest of these source files of adjlib, to key a cache of what they computed."""
    digest = hashlib.sha256()
    for pattern in patterns:
        if not (files := sorted(_PACKAGE.glob(pattern))):
            raise FileNotFoundError(f"no source file matches {pattern}, so a cache would go stale")
        for file in files:
            digest.update(file.read_bytes())
    return digest.hexdigest()
