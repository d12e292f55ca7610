"""JupyterLite: the lessons and homework as notebooks that run, and are kept, in the browser."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

from leastsq_helpers import course
from leastsq_helpers.site import fetching, lock

FOLDER = "lite"
VERSION = "0.9.0"
BUILDER = (
    f"jupyterlite-core=={VERSION}",
    "jupyterlite-pyodide-kernel==0.9.0",
    "jupyter-server==2.21.3",
)
EXTENSIONS = lock.ANYWIDGET, "jupyterlab-widgets==3.0.17"  # The page's half of each widget.
APPS = ["notebooks", "tree", "edit", "lab"]  # Links lead to the first, which fits a phone.
LOCK = "packages/pyodide-lock.json"

_KERNEL = {
    "disablePyPIFallback": True,
    "loadPyodideOptions": {"lockFileURL": LOCK, "packages": [*lock.KERNEL, lock.COURSE]},
}
# JupyterLab's own Download gives the notebook as it was last saved, which may lack the last answer.
_DOWNLOAD = {
    "name": "save-and-download",
    "command": "apputils:run-all-enabled",
    "args": {"commands": ["docmanager:save", "docmanager:download"]},
    "label": "Download",
    "caption": "Save this notebook and download it, to keep or to hand in",
    "rank": 11,
}
_PAGE = {
    "appName": "Least squares",
    "disabledExtensions": ["@jupyterlab/extensionmanager-extension"],
    "exposeAppInBrowser": True,
    "settingsOverrides": {
        "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 5},
        "@jupyterlab/notebook-extension:panel": {"toolbar": [_DOWNLOAD]},
        "@jupyterlab/notebook-extension:tracker": {"kernelShutdown": True},
    },
}
# Python reaches the student's files through JupyterLite's service worker. JupyterLite may take the
# site's own worker for it, and then Python never starts. So put the right one in charge first.
# Unless it finds its version noted, it also removes every worker on the host, the site's included.
_OWN_WORKER = """<script>{
  const [workers, here] = [navigator.serviceWorker, location.href];
  const own = new URL("../service-worker.js?enableCache=false", here).href;
  localStorage.setItem(`${own}-version`, "VERSION");
  if (workers?.controller && workers.controller.scriptURL !== own) {
    workers.addEventListener("controllerchange", () => location.replace(here));
  }
  workers?.register(own);
}</script>""".replace("VERSION", VERSION)


def address(name: str) -> str:
    """The address, from the top of the site, that opens "homework/homework_2.ipynb" or the like."""
    return f"{FOLDER}/notebooks/index.html?path={quote(name)}"


def build(site: Path, wheel: Path, pyodide: str) -> None:
    """Write JupyterLite into `site`. It takes Python itself from the site's folder `pyodide`."""
    # Only an address that begins "./" is taken from JupyterLite's own folder.
    kernel = _KERNEL | {"pyodideUrl": f"./../{pyodide}pyodide.mjs"}
    page = _PAGE | {"litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel}}
    python, output = fetching.tools(*BUILDER), site.absolute() / FOLDER
    options = {
        "output_dir": str(output),
        "apps": APPS,
        "federated_extensions": list(map(str, fetching.wheels(*EXTENSIONS))),
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
    }
    with TemporaryDirectory() as temporary:
        source = Path(temporary)
        course.copy(source / "files")
        _write(source / "jupyter_lite_config.json", {"LiteBuildConfig": options})
        _write(source / "jupyter-lite.json", {"jupyter-config-data": page})
        command = [str(python), "-I", "-m", "jupyterlite_core", "build"]
        fetching.run(command, "JupyterLite could not be built", source)
    for app in (output / name / "index.html" for name in APPS):
        app.write_text(app.read_text("utf-8").replace("</head>", f"{_OWN_WORKER}</head>"), "utf-8")
    lock.write(output / LOCK, wheel, distribution())


def distribution() -> str:
    """The address of Pyodide's own packages, as JupyterLite's kernel has it."""
    code = "from jupyterlite_pyodide_kernel import constants; print(constants.PYODIDE_CDN_URL)"
    said = fetching.run([fetching.tools(*BUILDER), "-I", "-c", code], "JupyterLite is damaged")
    return said.split()[-1]


def _write(path: Path, settings: dict[str, Any]) -> None:
    path.write_text(json.dumps(settings), "utf-8")
