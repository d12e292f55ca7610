import os
import subprocess
from pathlib import Path
from shutil import which

import pytest

from tools import lab, web


@pytest.fixture(scope="session")
def site(need, tmp_path_factory):
    """The site, as built by an installed package that is far from this checkout."""
    need(which("npm"), "npm")
    folder = tmp_path_factory.mktemp("le site d'été")
    install = [need(which("uv"), "uv"), "pip", "install", "--quiet", "--no-deps", "--no-cache"]
    subprocess.run(
        [*install, "--target", folder / "installed", Path(__file__).parents[1]], check=True
    )
    done = subprocess.run(
        [*lab.LEASTSQ, "site", "public"],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(folder / "installed")},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "no Python" not in done.stdout
    return folder / "public"


@pytest.fixture(scope="session")
def site_address(site):
    with web.serve(site) as server:
        yield server.address
