"""Open a copy of the course in JupyterLab, leaving the user's own Jupyter settings alone."""

import os
import shutil
import signal
import sys
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from leastsq_helpers import course

DEFAULTS = Path(__file__).with_name("jupyter_defaults")
# Under /lab the file list is open, and on a phone it covers the page.
START_URL = f"/doc/tree/{course.START_PAGE}"


def lab(folder: Path, options: Sequence[str]) -> None:
    """Serve `folder` until stopped. `options` are JupyterLab's, and win over ours."""
    from jupyterlab.labapp import LabApp

    paths = [os.environ.get("JUPYTER_CONFIG_PATH"), str(DEFAULTS)]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, paths))
    settings = {"--LabApp.default_url": START_URL}
    is_wsl = "WSL_DISTRO_NAME" in os.environ
    if is_wsl:  # A Windows browser cannot open a Linux file, so it is given the address itself.
        settings["--ServerApp.use_redirect_file"] = "False"
    given = {option.partition("=")[0] for option in options}
    ours = [f"{name}={value}" for name, value in settings.items() if name not in given]
    arguments = [str(folder.resolve()), *ours, *options]
    if sys.platform == "linux" and not is_wsl and shutil.which("snap"):
        _serve_for_snap(arguments)
    else:
        LabApp.launch_instance(arguments)


def _serve_for_snap(arguments: list[str]) -> None:
    """Put the file that leads the browser to the server where a snap may read it.

    That is in the home directory, and not hidden. The file holds the server's token, which other
    users could read if it were on the browser's command line instead.
    """
    from jupyterlab.labapp import LabApp

    server = LabApp.initialize_server(arguments)
    with ExitStack() as stack:
        if server.open_browser:
            with suppress(OSError):  # With a read-only home, Jupyter's own place must do.
                private = TemporaryDirectory(prefix="leastsq-open-", dir=Path.home())
                server.browser_open_file = str(Path(stack.enter_context(private), "open.html"))
        # Closing the terminal must remove the folder too, unless nohup is to keep the server up.
        if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
            signal.signal(signal.SIGHUP, lambda *_: server.stop(from_signal=True))
        server.start()
