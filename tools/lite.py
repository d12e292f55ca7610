"""The site's JupyterLite in Chromium, for the browser tests and the benchmarks."""

import json
import re
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Route

from leastsq_helpers.site import lite
from tools import lab

OUTSIDE = re.compile(r"^https?://(?!127\.0\.0\.1[:/])")


class Notebook(lab.Notebook):
    """One notebook of the site at `site_address`, in a browser that has never been there.

    No request leaves this machine: `outside` lists those that tried, which are refused.
    """

    def __init__(self, browser: Browser, site_address: str, name: str, **context: Any) -> None:
        context.setdefault("viewport", {"width": 1280, "height": 900})
        self.site_address = site_address
        self.outside: list[str] = []
        self.page = browser.new_context(**context).new_page()
        self.page.set_default_timeout(120_000)
        self.errors = lab.complaints(self.page)
        self.page.context.route(OUTSIDE, self._refuse)
        self.visit(name)

    def _refuse(self, route: Route) -> None:
        self.outside.append(route.request.url)
        route.abort()

    def visit(self, name: str) -> None:
        """Load the page afresh, as on another day, and wait for Python."""
        self.page.goto(self.site_address + lite.address(name), wait_until="commit")
        self.wait_for_kernel()

    def wait_for_kernel(self) -> None:
        """This kernel says that it is idle before Python has started, so give it work to do."""
        kernel = f"(window.panel = {lab.PANEL})?.sessionContext.session?.kernel"
        self.page.wait_for_function(f'() => {kernel}?.connectionStatus === "connected"')
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")
        self.python("0")

    def python(self, expression: str) -> Any:
        """This kernel has no user_expressions, so the value is printed."""
        said = self.page.evaluate(
            """async code => {
                const kernel = panel.sessionContext.session.kernel;
                const future = kernel.requestExecute({code, store_history: false});
                let text = "";
                future.onIOPub = ({content}) => {
                    if (content.name === "stdout") text += content.text;
                };
                const stuck = new Promise((_, fail) => setTimeout(fail, 120_000, "No answer."));
                return {...(await Promise.race([future.done, stuck])).content, text};
            }""",
            f"print(__import__('json').dumps({expression}))",
        )
        if said["status"] != "ok":
            raise RuntimeError(said.get("evalue"))
        return json.loads(said["text"])

    def download(self, folder: Path) -> Path:
        """Press the toolbar's Download button."""
        with self.page.expect_download() as started:
            self.page.locator("[data-jp-item-name=save-and-download]:visible").click()
        path = folder / started.value.suggested_filename
        started.value.save_as(path)
        return path

    def close(self) -> None:
        self.page.context.close()
