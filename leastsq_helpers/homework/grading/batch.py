"""Grade a whole folder, on all cores."""

import os
import tempfile
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from leastsq_helpers.homework import files
from leastsq_helpers.homework.grading import python, reports, sandbox, submissions
from leastsq_helpers.homework.grading.choosing import grade_student
from leastsq_helpers.homework.grading.kernel import Cancelled, Setting
from leastsq_helpers.homework.grading.marking import Result, mark
from leastsq_helpers.homework.grading.matching import match
from leastsq_helpers.homework.grading.outputs import Outputs
from leastsq_helpers.homework.grading.unpacking import HandedIn
from leastsq_helpers.homework.master import Homework


@dataclass(frozen=True)
class Options:
    timeout: float
    memory_mb: int
    jobs: int | None = None
    sandboxed: bool = True
    overwrite: bool = False
    included: Sequence[Path] = ()


def grade(homework: Homework, folder: Path, output: Path, options: Options) -> str:
    """Write the gradebook and the pages that go with it, and return a summary for the teacher."""
    outputs = Outputs(output)
    outputs.prepare(options.overwrite)
    private = [*outputs.paths, homework.path, homework.key_path]
    students = submissions.find(folder, ours=[*private, *options.included])
    private.append(folder)
    _check_included(options.included, private)
    setting = Setting(
        options.timeout,
        options.memory_mb,
        sandbox.command(private, options.included) if options.sandboxed else (),
        options.included,
    )
    with tempfile.TemporaryDirectory() as home:
        python.compile_libraries(Path(home))
    # A kernel spends part of its start waiting, so the cores can take more than one each.
    results = _mark_all(homework, folder, students, setting, options.jobs or 2 * _cores())
    obstacle = ""
    try:
        outputs.prepare(options.overwrite)
    except ValueError:  # The gradebook was opened or made while we worked. Keep both.
        outputs = outputs.spare()
        obstacle = f"\n{output} came into use during grading, so these have another name."
    contents = reports.contents(homework, results, outputs)
    files.write_whole(contents)
    outputs.remove_earlier_pages(contents)
    return reports.summary(homework, results, outputs) + obstacle


def _mark_all(
    homework: Homework, folder: Path, students: dict[str, list[Path]], setting: Setting, jobs: int
) -> list[Result]:
    bar = tqdm(total=len(students), unit="student", smoothing=0, miniters=1)
    with bar, ThreadPoolExecutor(jobs) as pool:
        try:
            rehearsal = pool.submit(_rehearse, homework, setting)
            marks = [
                pool.submit(_mark, homework, folder, *each, setting) for each in students.items()
            ]
            pending: set[Future] = {rehearsal, *marks}
            while pending:
                done, pending = wait(pending, timeout=0.2, return_when="FIRST_COMPLETED")
                bar.update(len(done - {rehearsal}))
                if rehearsal in done:
                    rehearsal.result()
            return [future.result() for future in marks]
        finally:
            setting.cancelled.set()
            pool.shutdown(cancel_futures=True)


def _rehearse(homework: Homework, setting: Setting) -> None:
    """Grade the solved notebook too. If it loses marks, so would students who deserve them."""
    result = mark("solution", match(homework, homework.shown), setting)
    failed = [
        f"{homework.label(name)}: {each.message}"
        for name, each in result.verdicts.items()
        if not each
    ]
    if failed:
        raise ValueError(
            "\n  ".join(
                [
                    f"Nothing was graded, because {homework.path.name} itself loses marks. It may "
                    "disagree with its key, or need --include FILE, more --timeout or --memory.",
                    *result.notes,
                    *failed,
                ]
            )
        )


def _mark(
    homework: Homework, folder: Path, student: str, paths: list[Path], setting: Setting
) -> Result:
    try:
        return grade_student(student, HandedIn(homework, folder, paths), setting)
    except Cancelled:
        raise
    except Exception as error:  # One submission never stops the run.
        return Result(student, notes=[f"not graded: {error}"])


def _check_included(included: Sequence[Path], private: list[Path]) -> None:
    for path in included:
        if not path.exists():
            raise ValueError(f"--include {path}: there is no such file or folder.")
        for secret in private:
            if secret.resolve().is_relative_to(path.resolve()):
                raise ValueError(f"--include {path} would show {secret} to students' code.")


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
