"""The workflow that makes a fork into a site."""

import shutil
import subprocess
from pathlib import Path

import yaml

WORKFLOW = Path(__file__).parents[2] / ".github" / "workflows" / "pages.yml"


def test_actionlint_finds_nothing_wrong(need):
    program = need(shutil.which("actionlint"), "actionlint")
    done = subprocess.run([program, WORKFLOW], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_folder_that_is_built_is_the_one_published():
    *_, build, upload = yaml.safe_load(WORKFLOW.read_bytes())["jobs"]["build"]["steps"]
    assert build["run"] == f"uv run leastsq site {upload['with']['path']}"


def test_the_job_that_runs_the_code_can_only_read():
    jobs = yaml.safe_load(WORKFLOW.read_bytes())["jobs"]
    assert jobs["build"]["permissions"] == {"contents": "read"}
    assert not any("run" in step for step in jobs["deploy"]["steps"])
