import nbformat
import pytest

from leastsq_helpers import colab, course
from leastsq_helpers.cli import main


def test_copy_leaves_the_solutions_out_unless_asked(tmp_path):
    folder = tmp_path / "mes cours d'été"
    assert main(["copy", str(folder)]) == 0
    assert (folder / "homework" / "homework_1.ipynb").is_file()
    assert not (folder / "solutions").exists()
    main(["copy", str(folder), "--solutions"])
    solved = "solutions/homework_1.ipynb"
    assert (folder / solved).read_bytes() == (course.notebooks() / solved).read_bytes()


@pytest.mark.parametrize("options", [[], ["--colab", "a.whl"]])
def test_a_students_copy_has_every_cell_and_none_has_been_run(tmp_path, options):
    main(["copy", str(tmp_path), *options])
    for name in course.student_notebooks():
        copy, shipped = (nbformat.read(top / name, 4) for top in (tmp_path, course.notebooks()))
        nbformat.validate(copy)
        code = [cell for cell in copy.cells if cell.cell_type == "code"]
        assert all((cell.outputs, cell.execution_count) == ([], None) for cell in code), name
        given = [(cell.id, cell.metadata) for cell in copy.cells if cell.id != colab.CELL_ID]
        assert given == [(cell.id, cell.metadata) for cell in shipped.cells]


@pytest.mark.parametrize("text", ["", "[]", '{"cells": [{}]}'])
def test_a_teachers_damaged_lesson_is_named(tmp_path, monkeypatch, capsys, text):
    (tmp_path / "12_mine.ipynb").write_text(text)
    monkeypatch.setattr(course, "notebooks", lambda: tmp_path)
    assert main(["copy", str(tmp_path / "copy")]) == 1
    assert "12_mine.ipynb cannot be read as a notebook" in capsys.readouterr().err


def test_copying_again_keeps_a_students_work_and_says_so(tmp_path, capsys):
    main(["copy", str(tmp_path)])
    work = tmp_path / "homework" / "homework_2.ipynb"
    work.write_text("my work", encoding="utf-8")
    (tmp_path / course.START_PAGE).unlink()
    capsys.readouterr()
    main(["copy", str(tmp_path)])
    said = capsys.readouterr().out
    assert work.read_text(encoding="utf-8") == "my work"
    assert (tmp_path / course.START_PAGE).is_file()
    assert ": 1\n" in said
    assert "homework/homework_2.ipynb" in said.partition("Kept")[2]


def test_a_file_in_the_way_is_named(tmp_path, capsys):
    (tmp_path / "notes").write_text("mine", encoding="utf-8")
    assert main(["copy", str(tmp_path / "notes")]) == 1
    assert "is a file" in capsys.readouterr().err
