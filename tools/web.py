"""The built site on a plain file server, and one of its pages in Chromium."""

import gzip
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Locator, Page

from tools.lab import complaints

SUBFOLDER = "/a/teacher/my%20course/"


class Server(ThreadingHTTPServer):
    """Serves a folder at `address`, with no special headers. `sent` lists the files sent whole."""

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.address = folder, f"http://127.0.0.1:{self.server_port}{SUBFOLDER}"
        self.sent: list[Path] = []
        self.missing: list[str] = []


class _Handler(SimpleHTTPRequestHandler):
    server: Server

    def translate_path(self, path: str) -> str:
        self.directory = str(self.server.folder)
        return super().translate_path(path.removeprefix(SUBFOLDER)) if SUBFOLDER in path else ""

    def copyfile(self, source: Any, outputfile: Any) -> None:
        with suppress(ConnectionError):  # The page has been closed.
            super().copyfile(source, outputfile)
            self.server.sent.append(Path(source.name))

    def send_error(self, *args: Any, **options: Any) -> None:
        self.server.missing.append(self.path)
        super().send_error(*args, **options)

    def log_message(self, *_: Any) -> None:
        pass


def compressed(files: Iterable[Path]) -> int:
    """The bytes that a server which uses gzip would send."""
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in files)


def is_python(file: Path) -> bool:
    return file.parent.name.startswith(("pyodide-", "stdlib-", "numpy-", "course-"))


@contextmanager
def serve(folder: Path) -> Iterator[Server]:
    with Server(folder) as server:
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class Reader:
    """A new visitor. `errors` collects the console's complaints, and any request that strays."""

    def __init__(self, browser: Browser, address: str, **context: Any) -> None:
        context.setdefault("viewport", {"width": 1280, "height": 720})
        self.address, self.context = address, browser.new_context(**context)
        self.page: Page = self.context.new_page()
        self.page.set_default_timeout(90_000)
        self.errors = complaints(self.page)
        self.context.on("request", lambda request: self._note(request.url))

    def _note(self, url: str) -> None:
        if urlsplit(url).netloc not in ("", urlsplit(self.address).netloc):
            self.errors.append(f"A request left the site: {url}")

    def open(self, name: str) -> None:
        self.page.goto(self.address + name)
        self.page.wait_for_function("() => !document.querySelector('.picture > script')")

    def wait_for_python(self) -> None:
        self.page.wait_for_function("() => !document.querySelector('[data-python=starting]')")

    def wait_until_kept(self) -> None:
        """Until the service worker has every file on its list."""
        self.page.evaluate(
            """async () => {
                const script = await (await fetch("keeper.js")).text();
                for (const file of JSON.parse(script.match(/\\[.*\\]/)[0])) {
                    while (!(await caches.match(file))) await new Promise(f => setTimeout(f, 50));
                }
            }"""
        )

    def picture(self, index: int = 0) -> Locator:
        found = self.page.locator(".picture").nth(index)
        found.evaluate("element => element.scrollIntoView({block: 'center', behavior: 'instant'})")
        return found

    def drag(self, start: tuple[float, float], right: float, down: float) -> None:
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(start[0] + right, start[1] + down, steps=5)
        self.page.mouse.up()
        self.settle()

    def settle(self) -> None:
        """Wait until Python, if it is there, has answered every move, and the page shows it."""
        frames = "() => new Promise(f => requestAnimationFrame(() => requestAnimationFrame(f)))"
        self.page.evaluate(frames)
        self.page.wait_for_function("() => !document.querySelector('.lsq [aria-busy=true]')")
        self.page.evaluate(frames)
