"""Real JupyterLab in Chromium, for the browser tests, the benchmarks and the README's pictures."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import nbformat
from playwright.sync_api import Browser, Locator, Page, sync_playwright

LEASTSQ = [sys.executable, "-c", "import sys, leastsq_helpers.cli as c; sys.exit(c.main())"]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
OFFLINE = [
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]
SHOWN = ".lsq-box, .lsq:not(.lsq-box *)"
# The open notebook. The shell has no `currentWidget` if the window came up without the focus.
PANEL = '[...window.jupyterapp?.shell.widgets("main") ?? []].find(each => each.sessionContext)'
# A page that missed a new kernel's first "idle" would wait for ever, so this asks again.
KERNEL_IS_READY = f"""() => {{
    window.panel = {PANEL};
    const kernel = panel?.sessionContext.session?.kernel;
    if (kernel?.connectionStatus !== "connected") return false;
    if (kernel.status !== "idle") kernel.requestKernelInfo().catch(() => {{}});
    return kernel.status === "idle" && !document.querySelector("#jupyterlab-splash");
}}"""


def chromium() -> str | None:
    """The browser named by $CHROMIUM, or one on the PATH."""
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def serve(home: Path, command: Sequence[str] = (*LEASTSQ, "lab", "course", "--")) -> Iterator[str]:
    """Run a server in `home` with settings of its own. Gives its address, with its token."""
    settings = home / "settings" / "@jupyterlab" / "apputils-extension"
    settings.mkdir(parents=True, exist_ok=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}', "utf-8")
    runtime = home / f"runtime-{secrets.token_hex(4)}"
    folders = {
        "JUPYTER_RUNTIME_DIR": runtime,
        "JUPYTER_CONFIG_DIR": home / "config",
        "JUPYTERLAB_SETTINGS_DIR": home / "settings",
        "JUPYTERLAB_WORKSPACES_DIR": runtime / "workspaces",
    }
    environment = {**os.environ, **{name: str(path) for name, path in folders.items()}}
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--LabApp.expose_app_in_browser=True",
    ]
    log = home / "server.log"
    with log.open("wb") as output:
        server = subprocess.Popen(
            [*command, *options, *OFFLINE], cwd=home, env=environment, stdout=output, stderr=output
        )
    try:
        deadline = time.monotonic() + 120
        while not (address := _listening(runtime)):
            if server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(log.read_text("utf-8"))
            time.sleep(0.02)
        yield address
    finally:
        server.terminate()
        server.wait(60)


def _listening(runtime: Path) -> str | None:
    """A server writes its address to a file a little before it answers there."""
    for path in runtime.glob("*server-*.json"):  # jpserver, or in Notebook 6 nbserver
        with suppress(OSError, ValueError):
            info = json.loads(path.read_text("utf-8"))
            socket.create_connection(("127.0.0.1", info["port"])).close()
            return f"{info['url']}?token={info['token']}"
    return None


@contextmanager
def browse() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium(), args=QUIET)


def write_notebook(path: Path, *sources: str) -> None:
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), path)


def complaints(page: Page) -> list[str]:
    """A list that grows with each error that the page throws or logs."""
    errors: list[str] = []
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("console", lambda m: errors.append(m.text) if m.type == "error" else None)
    return errors


class Notebook:
    """One notebook, open in a page of its own. `errors` collects what the console complains of."""

    def __init__(
        self, browser: Browser, address: str, name: str, route: str = "lab/tree", **context: Any
    ) -> None:
        base, query = address.split("?")
        context.setdefault("viewport", {"width": 1280, "height": 900})
        self.page: Page = browser.new_context(**context).new_page()
        self.page.set_default_timeout(60_000)
        self.errors = complaints(self.page)
        self.page.goto(f"{base}{route}/{name}?reset&{query}")
        self.wait_for_kernel()

    def wait_for_kernel(self) -> None:
        self.page.wait_for_function(KERNEL_IS_READY, polling=250)

    def command(self, name: str, **arguments: Any) -> None:
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }"
        self.page.evaluate(script, [name, arguments])

    def change_theme(self, theme: str) -> None:
        self.command("apputils:change-theme", theme=theme)
        self.page.wait_for_selector(f'body[data-jp-theme-name="{theme}"]', state="attached")
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def run_all(self) -> None:
        self.command("notebook:run-all-cells")

    def run(self, cell: int) -> None:
        self.page.evaluate("index => { panel.content.activeCellIndex = index; }", cell)
        self.command("notebook:run-cell")

    def append(self, source: str) -> Locator:
        """Add a last cell and run it. Gives its output."""
        index = self.page.evaluate(
            """source => {
                const cells = panel.content.model.sharedModel;
                cells.addCell({cell_type: "code", source});
                return cells.cells.length - 1;
            }""",
            source,
        )
        self.run(index)
        return self.page.locator(".jp-Cell").nth(index).locator(".jp-Cell-outputWrapper")

    def kernel_mb(self) -> float:
        return self.python("__import__('psutil').Process().memory_info().rss") / 1e6

    def python(self, expression: str) -> Any:
        """The value of an expression in the notebook's kernel, by way of JSON."""
        reply = self.page.evaluate(
            """async value => (await panel.sessionContext.session.kernel.requestExecute(
                {code: "", silent: true, user_expressions: {value}}).done
            ).content.user_expressions.value""",
            f"__import__('json').dumps({expression}).encode().hex()",
        )
        if reply["status"] != "ok":
            raise RuntimeError(reply["evalue"])
        return json.loads(bytes.fromhex(reply["data"]["text/plain"].strip("'")))

    def explorable(self, index: int = 0) -> Locator:
        """Scrolled into view, drawn, and at rest."""
        found = self.page.locator(SHOWN).nth(index)
        for _ in range(20):  # While outputs are still growing, the page may move again.
            found.evaluate("element => element.scrollIntoView({block: 'center'})")
            found.locator(".lsq-grid path").first.wait_for(state="attached")
            self.page.wait_for_timeout(200)
            found.evaluate("element => element.scrollIntoView({block: 'center'})")
            box = found.bounding_box()
            self.settle()
            if found.bounding_box() == box:
                return found
        raise TimeoutError("The picture never came to rest.")

    def settle(self) -> None:
        """Wait until Python has answered every move, and the page shows it."""
        frames = (
            "() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )
        self.page.evaluate(frames)
        self.page.wait_for_function("() => !document.querySelector('.lsq [aria-busy=true]')")
        self.python("0")
        self.page.wait_for_timeout(100)
        self.page.evaluate(frames)

    def drag(self, start: tuple[float, float], right: float, down: float, steps: int = 10) -> None:
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(start[0] + right, start[1] + down, steps=steps)
        self.page.mouse.up()
        self.settle()

    def close(self) -> None:
        self.page.evaluate("async () => { await panel.sessionContext.shutdown(); }")
        self.page.context.close()


def is_near_top(slider: Locator) -> bool:
    """Whether a slider has too little room left to be moved up."""
    return bool(slider.evaluate("e => e.max - e.value < (e.max - e.min) / 20"))


def swipe(page: Page, start: tuple[float, float], right: float, down: float) -> None:
    """Draw a finger across the page, in eight moves."""
    touch = page.context.new_cdp_session(page)
    for step, kind in enumerate(["touchStart", *["touchMove"] * 8]):
        point = {"x": start[0] + right * step / 8, "y": start[1] + down * step / 8}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def centre(element: Locator) -> tuple[float, float]:
    box = element.bounding_box()
    if box is None:
        raise LookupError("The element is not on the page.")
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def thumb(slider: Locator) -> tuple[float, float]:
    """Where a slider's handle is: given the browser's own slider, or any other handle."""
    off_centre = slider.evaluate(
        """e => e.type !== "range" ? 0 : ((e.value - e.min) / (e.max - e.min) - 0.5)
            * (e.clientWidth - 1.25 * parseFloat(getComputedStyle(e).fontSize))"""
    )
    x, y = centre(slider)
    return x + off_centre, y
