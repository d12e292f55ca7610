"""Copies with the cell that installs the package on Colab."""

import importlib.util
import json
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from leastsq_helpers import colab, course, links, stamps
from leastsq_helpers.cli import main
from leastsq_helpers.homework import cells
from leastsq_helpers.homework.grading import writing
from tests.homework.builders import Notebook, finished, grade, solved_path

ADDRESS = "https://example.org/leastsq_helpers-0.1.0-py3-none-any.whl"
HOMEWORK = "homework/homework_2.ipynb"


@pytest.fixture
def folder(tmp_path):
    assert main(["copy", str(tmp_path / "course"), "--colab", ADDRESS, "--solutions"]) == 0
    return tmp_path / "course"


def code_ids(path):
    return [cell.id for cell in cells.read(path) if cell.is_code]


def saved_by_colab(notebook, *, keeps_metadata):
    """Format 4.0, with ids of Colab's own in the cells' metadata."""
    if not keeps_metadata:
        notebook.strip_ids()
    for number, cell in enumerate(notebook.cells):
        cell.pop("id", None)
        cell["metadata"]["id"] = f"Xq3_{number:08}"
    notebook.data["metadata"]["colab"] = {"provenance": []}
    notebook.data["nbformat_minor"] = 0
    return notebook


def run_set_up(address):
    notebook = json.loads(course.issued(Path(course.START_PAGE), address))
    exec("".join(next(c for c in notebook["cells"] if c["id"] == "set-up")["source"]), {})


def test_each_notebook_with_code_gains_one_cell_before_that_code(folder):
    for name in course.names(solutions=True):
        nbformat.validate(json.loads((folder / name).read_bytes()))
        before, after = cells.parse(links.alone(course.issued(name))), cells.read(folder / name)
        assert [cell for cell in after if cell.id != "set-up"] == before
        code = code_ids(course.notebooks() / name)
        assert code_ids(folder / name) == (["set-up", *code] if code else [])


def test_the_cell_does_nothing_where_the_package_is_installed(monkeypatch):
    monkeypatch.delattr(subprocess, "run")
    run_set_up(ADDRESS)


def test_the_address_reaches_pip_as_text_and_a_failure_is_shown(monkeypatch, capsys):
    address, calls = """name @ git+https://example.org/a'b"c\\{d}$HOME;#e""", []

    def run(command, **_):
        calls.append(command)
        return subprocess.CompletedProcess(command, 1, "", "ERROR: no such repository")

    monkeypatch.setattr(subprocess, "run", run)
    monkeypatch.setattr(importlib.util, "find_spec", lambda _: None)
    with pytest.raises(RuntimeError, match="Could not install"):
        run_set_up(address)
    pip = [sys.executable, "-m", "pip", "install", "--no-deps"]
    assert calls == [[*pip, address, "python-calamine"]]
    assert "no such repository" in capsys.readouterr().out


@pytest.mark.parametrize("address", ["", " ", "--upgrade", "one\ntwo"])
def test_a_bad_address_is_refused(address, tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["copy", str(tmp_path / "course"), f"--colab={address}"])
    assert "not an address" in capsys.readouterr().err
    assert not (tmp_path / "course").exists()


def test_an_existing_copy_is_kept_and_said_to_lack_the_cell(tmp_path, capsys):
    main(["copy", str(tmp_path)])
    main(["copy", str(tmp_path), "--colab", ADDRESS])
    lacking = capsys.readouterr().out.partition("With no set-up cell")[2]
    assert HOMEWORK in lacking
    assert "glossary" not in lacking
    assert (tmp_path / HOMEWORK).read_bytes() == (course.notebooks() / HOMEWORK).read_bytes()


@pytest.mark.parametrize("keeps_metadata", [True, False])
@pytest.mark.parametrize("words", [["copy"], ["copy", "--colab", ADDRESS], ["update"]])
def test_the_copy_is_up_to_date_and_stays_one_for_colab(folder, words, keeps_metadata, capsys):
    work = saved_by_colab(Notebook(folder / HOMEWORK), keeps_metadata=keeps_metadata)
    work.save(folder / HOMEWORK)
    (folder / course.START_PAGE).unlink()
    assert main([*words, str(folder)]) == 0
    assert "All are up to date." in capsys.readouterr().out
    assert (folder / HOMEWORK).read_bytes() == work.content
    assert colab.address_in([folder / course.START_PAGE]) == ADDRESS


@pytest.mark.parametrize("keeps_metadata", [True, False])
@pytest.mark.parametrize("has_links", [True, False])
def test_every_notebook_is_up_to_date_with_its_links_or_without(
    folder, has_links, keeps_metadata, capsys
):
    """Earlier copies for Colab have their links."""
    for name in course.names(solutions=True):
        if has_links:
            (folder / name).write_bytes(colab.with_set_up(course.issued(name), ADDRESS))
        saved_by_colab(Notebook(folder / name), keeps_metadata=keeps_metadata).save(folder / name)
    capsys.readouterr()
    main(["update", str(folder)])
    assert capsys.readouterr().out == "All are up to date.\n"
    main(["copy", str(folder), "--colab", ADDRESS, "--solutions"])
    assert capsys.readouterr().out.endswith("All are up to date.\n")


def test_an_update_keeps_the_cell_ahead_of_new_code(folder, tmp_path, monkeypatch, capsys):
    release = shutil.copytree(course.notebooks(), tmp_path / "release")
    newer = Notebook(release / HOMEWORK).add("import math", after="title")
    newer.data["metadata"] |= stamps.stamp(cells.parse(newer.content))
    newer.save(release / HOMEWORK)
    monkeypatch.setattr(course, "notebooks", lambda: release)
    main(["update", str(folder)])
    assert f"Updated {HOMEWORK}" in capsys.readouterr().out
    assert code_ids(folder / HOMEWORK) == ["set-up", *code_ids(release / HOMEWORK)]
    main(["update", str(folder)])
    assert capsys.readouterr().out == "All are up to date.\n"


def test_a_handout_has_one_cell_even_if_the_solved_notebook_has_another(folder, tmp_path):
    solved, output = folder / "solutions" / "homework_2.ipynb", tmp_path / "out.ipynb"
    assert main(["handout", str(solved), "--output", str(output), "--colab", "other.whl"]) == 0
    assert code_ids(output) == code_ids(folder / HOMEWORK)
    assert colab.address_in([output]) == "other.whl"


def test_a_teachers_own_cell_keeps_its_id(tmp_path):
    solved, output = Notebook(solved_path(2)), tmp_path / "out.ipynb"
    solved.cell("setup")["id"] = "set-up"
    path = solved.save(tmp_path / "solved.ipynb")
    assert main(["handout", str(path), "--output", str(output), "--colab", ADDRESS]) == 0
    assert code_ids(output)[:2] == ["colab-set-up", "set-up"]


def test_the_cell_is_not_taken_for_a_students_writing(folder):
    assert list(writing.find(Notebook(folder / HOMEWORK).matched(2))) == []


def test_the_cell_changes_no_mark_and_no_note(tmp_path):
    plain = finished(2).answer("four-residuals", "four_residuals = [0, 0, 0, 0]")
    plain.save(tmp_path / "in" / "plain.ipynb")
    path = tmp_path / "in" / "colab.ipynb"
    path.write_bytes(colab.with_set_up(plain.content, ADDRESS))
    saved_by_colab(Notebook(path), keeps_metadata=True).save(path.with_stem("saved"))
    saved_by_colab(Notebook(path), keeps_metadata=False).save(path.with_stem("stripped"))
    rows, _ = grade(2, path.parent, tmp_path / "grades.csv")
    assert 0 < float(rows["plain"]["total"]) < float(rows["plain"]["possible"])
    for student in ("colab", "saved", "stripped"):
        assert rows[student] == rows["plain"] | {"student": student}
