"""The clock that limits students' code does not run while the code is kept from running."""

import subprocess
import sys

import psutil
import pytest

from leastsq_helpers.homework.grading.family import Family

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's process states")
WORK = "import time\nwhile time.process_time() < 0.3: pass\nprint(flush=True)\n"


def measured(code, status, act=lambda process: None):
    """The seconds counted for a wait of 100, at the end of which the process has this status."""
    with psutil.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as process:
        family = Family(process.pid)
        try:
            process.stdout.readline()
            act(process)
            while process.status() != status:
                pass
            family.measure(waited=0)
            worked = family.seconds
            family.measure(waited=100)
            return worked, family.seconds - worked
        finally:
            family.kill()


def test_work_and_sleep_count_in_full():
    worked, waited = measured(f"{WORK}time.sleep(600)", psutil.STATUS_SLEEPING)
    assert worked >= 0.25
    assert waited == pytest.approx(100)


def test_queueing_for_a_processor_hardly_counts():
    assert measured(f"{WORK}while True: pass", psutil.STATUS_RUNNING)[1] < 10


def test_being_suspended_hardly_counts():
    code = f"{WORK}while True: pass"
    assert measured(code, psutil.STATUS_STOPPED, psutil.Process.suspend)[1] < 10
