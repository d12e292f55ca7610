"""What `leastsq lab` asks a browser to open."""

import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

from leastsq_helpers import launch
from tools import lab

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="snap and WSL are Linux's")


@contextmanager
def opening(folder, *options, snap=False, **variables):
    """Gives the server, and what its browser was asked to open."""
    home, programs, record = folder / "mon chez-moi", folder / "bin", folder / "opened"
    home.mkdir()
    programs.mkdir()
    for name in ["browser", "snap"] if snap else ["browser"]:
        (programs / name).write_text(f'#!/bin/sh\necho "$1" > "{record}"\n', "utf-8")
        (programs / name).chmod(0o755)
    environment = {"HOME": str(home), "PATH": str(programs), "BROWSER": "browser", **variables}
    command = [*lab.LEASTSQ, "lab", "--", "--allow-root", "--ip=127.0.0.1", *lab.OFFLINE, *options]
    with subprocess.Popen(command, cwd=folder, env=environment, stdin=subprocess.DEVNULL) as server:
        try:
            deadline = time.monotonic() + 120
            while not (record.exists() and (opened := record.read_text("utf-8").strip())):
                assert server.poll() is None and time.monotonic() < deadline
                time.sleep(0.05)
            yield server, urlsplit(opened)
        finally:
            server.terminate()


@pytest.mark.parametrize("stop", ["SIGTERM", "SIGHUP"])
def test_a_snap_gets_a_private_file_in_plain_sight_that_is_then_removed(tmp_path, stop):
    if signal.getsignal(signal.Signals[stop]) == signal.SIG_IGN:
        pytest.skip(f"{stop} is ignored, as under nohup")
    with opening(tmp_path, snap=True) as (server, opened):
        file = Path(unquote(opened.path))
        assert (opened.scheme, opened.query) == ("file", "")
        assert file.parents[1] == tmp_path / "mon chez-moi"
        assert not file.parent.name.startswith(".")
        assert file.parent.stat().st_mode & 0o777 == 0o700
        assert f"{launch.START_URL}?token=" in file.read_text("utf-8")
        server.send_signal(signal.Signals[stop])
        assert server.wait(60) == 0
    assert not file.parent.exists()


def test_wsl_gets_the_address(tmp_path):
    with opening(tmp_path, snap=True, WSL_DISTRO_NAME="Ubuntu") as (_, opened):
        assert (opened.scheme, opened.path) == ("http", launch.START_URL)
        assert opened.query.startswith("token=")


def test_elsewhere_jupyters_own_file_is_opened_and_the_users_options_win(tmp_path):
    with opening(tmp_path, "--LabApp.default_url=/lab") as (_, opened):
        file = Path(unquote(opened.path))
        assert file.parent.name == "runtime"
        assert "/lab?token=" in file.read_text("utf-8")
