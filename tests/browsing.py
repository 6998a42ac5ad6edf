"""Fixtures that visit the rendered book, as `make book` or `make html` left it, in Chromium."""

import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from tools.book.contents import Book

HTML = Book().build / "html"
DESKTOP, PHONE = {"width": 1400, "height": 900}, {"width": 390, "height": 900}
FLAGS = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update"


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site():
    assert (HTML / "index.html").exists(), "run `make book` or `make html` first"
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=HTML)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)  # CI runs the full edition at the same time

    found = (shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome"))
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=next(filter(None, found), None), args=FLAGS.split()
        )
        yield chromium.new_context(viewport=DESKTOP)
        chromium.close()


@pytest.fixture
def page(browser, site):
    """A page that blocks outside requests, and fails the test on those or on any error."""
    page, faults = browser.new_page(), []

    def block(route):
        faults.append(f"outside request: {route.request.url}")
        route.abort()

    page.route(lambda url: not url.startswith((site, "file:")), block)
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("response", lambda r: r.status >= 400 and faults.append(f"{r.status}: {r.url}"))
    yield page
    page.close()
    assert [fault for fault in faults if "favicon" not in fault] == []
