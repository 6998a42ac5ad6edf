"""Files from the web or from a mirror, checked and cached."""

import gzip
import hashlib
import io
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO
from urllib.parse import urlsplit

from adjlib._io.files import cache_folder
from adjlib._io.progress import on_terminal, progress_bar
from adjlib.errors import AdjlibError

_TIMEOUT = 60  # seconds of silence


def is_url(name: str) -> bool:
    """Whether this names a web address and not a file."""
    return name.startswith(("http://", "https://"))


def download(url: str, sha256: str | None = None) -> Path:
    """The cached copy of a file, downloaded first if it is missing or fails its checksum."""
    import pooch

    pooch.get_logger().setLevel("WARNING")
    name = Path(urlsplit(url).path).name
    folder = cache_folder() / "downloads" / hashlib.sha256(url.encode()).hexdigest()[:16]
    downloader = pooch.HTTPDownloader(progressbar=on_terminal(), timeout=_TIMEOUT, chunk_size=2**16)
    try:
        return Path(pooch.retrieve(url, sha256, fname=name, path=folder, downloader=downloader))
    except OSError as error:
        raise AdjlibError(f"cannot download {url}: {_cause(error)}") from None
    except ValueError:
        raise AdjlibError(f"{url} is corrupt or has changed: its SHA-256 is not {sha256}") from None


def from_mirror(path: str, sha256: str) -> Path | None:
    """The checked copy of a manifest file under `ADJLIB_MIRROR`; None when that is not set."""
    mirror = os.environ.get("ADJLIB_MIRROR")
    if not mirror:
        return None
    plain = Path(mirror).expanduser() / path
    packed = plain.with_name(plain.name + ".gz")
    if not packed.is_file() and not plain.is_file():
        raise AdjlibError(f"the mirror {mirror} (ADJLIB_MIRROR) lacks {path}.gz")
    file = packed if packed.is_file() else plain
    try:
        content = gzip.decompress(file.read_bytes()) if file == packed else file.read_bytes()
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise AdjlibError(f"{file} is corrupt: {error}") from None
    if hashlib.sha256(content).hexdigest() != sha256:
        raise AdjlibError(f"{file} is corrupt or has changed: its SHA-256 is not {sha256}")
    return file


@contextmanager
def open_stream(name: str) -> Iterator[BinaryIO]:
    """Read a file or a web address as bytes, keeping no copy. A broken transfer is an error."""
    if not is_url(name):
        with open(name, "rb") as file:
            yield file
        return
    import requests

    try:
        response = requests.get(name, stream=True, timeout=_TIMEOUT)
        response.raise_for_status()
    except OSError as error:
        raise AdjlibError(f"cannot download {name}: {_cause(error)}") from None
    size = int(response.headers.get("content-length", 0)) or None
    with response, progress_bar(Path(name).name, total=size, unit="B", unit_scale=True) as bar:
        yield io.BufferedReader(_Body(name, response.iter_content(2**16), bar))


class _Body(io.RawIOBase):
    def __init__(self, url: str, chunks: Iterator[bytes], bar: Any) -> None:
        self._url, self._chunks, self._bar, self._left = url, chunks, bar, b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            self._left = self._left or next(self._chunks, b"")
        except OSError:
            raise AdjlibError(f"cannot download {self._url}: the transfer broke off") from None
        size = min(len(buffer), len(self._left))
        buffer[:size], self._left = self._left[:size], self._left[size:]
        self._bar.update(size)
        return size


def _cause(error: OSError) -> str:
    import requests

    if isinstance(error, requests.HTTPError) and error.response is not None:
        return f"the server answered {error.response.status_code} {error.response.reason}"
    if isinstance(error, requests.Timeout):
        return f"no answer in {_TIMEOUT} seconds"
    if isinstance(error, requests.ConnectionError):
        return "the server cannot be reached"
    if isinstance(error, requests.RequestException):
        return "the transfer broke off"
    return error.strerror or str(error)
