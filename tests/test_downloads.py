import gzip
import hashlib

import pytest

from adjlib._io.downloads import download, from_mirror, open_stream
from adjlib.errors import AdjlibError

CONTENT = b"tall/ADJ,green/ADJ,tree/NOUN\n"
SHA = hashlib.sha256(CONTENT).hexdigest()


def test_a_file_is_downloaded_once_and_again_if_the_copy_is_damaged(served, empty_cache):
    (served.folder / "triples").write_bytes(CONTENT)
    path = download(f"{served.url}/triples", SHA)
    assert download(f"{served.url}/triples", SHA) == path
    assert len(served.requests) == 1
    path.write_bytes(b"damaged")
    assert download(f"{served.url}/triples", SHA).read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("name", "message"),
    [("absent", "answered 404"), ("changed", "corrupt or has changed"), ("broken", "broke off")],
)
def test_a_failed_download_is_named_and_leaves_nothing(served, empty_cache, name, message):
    (served.folder / "changed").write_bytes(b"other")
    with pytest.raises(AdjlibError, match=message) as error:
        download(f"{served.url}/{name}", SHA)
    assert name in str(error.value)
    assert not [path for path in empty_cache.rglob("*") if path.is_file()]


def test_a_server_that_has_gone(served, empty_cache):
    served.shutdown()
    served.server_close()
    with pytest.raises(AdjlibError, match="cannot be reached"):
        download(f"{served.url}/triples", SHA)


def test_a_stream_that_breaks_off_is_an_error(served):
    with pytest.raises(AdjlibError, match="broke off"), open_stream(f"{served.url}/broken") as file:
        file.read()


def test_a_mirror_is_checked(tmp_path, monkeypatch):
    assert from_mirror("file", SHA) is None
    monkeypatch.setenv("ADJLIB_MIRROR", str(tmp_path))
    with pytest.raises(AdjlibError, match="lacks file.gz"):
        from_mirror("file", SHA)
    (packed := tmp_path / "file.gz").write_bytes(gzip.compress(CONTENT))
    assert from_mirror("file", SHA) == packed
    for damaged in (gzip.compress(b"other"), gzip.compress(CONTENT)[:-9]):
        packed.write_bytes(damaged)
        with pytest.raises(AdjlibError, match="corrupt"):
            from_mirror("file", SHA)
