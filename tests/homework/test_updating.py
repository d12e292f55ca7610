"""A student's folder meets a newer course."""

import shlex
import shutil
from pathlib import Path

import nbformat
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from leastsq_helpers import course
from leastsq_helpers.cli import main
from leastsq_helpers.homework import updating
from tests.homework.builders import FORMAT_1, Notebook, blank, finished

SIXTH, LESSON = Path("homework/homework_6.ipynb"), Path("02_cancelling_errors.ipynb")


@pytest.fixture
def folder(tmp_path):
    course.copy(tmp_path / "mes cours d'été")
    return tmp_path / "mes cours d'été"


@pytest.fixture
def newer(tmp_path, monkeypatch):
    """Call it to release a change to one of the course's notebooks."""
    latest = tmp_path / "latest"
    shutil.copytree(course.notebooks(), latest)

    def release(name, change):
        change(Notebook(latest / name)).save(latest / name)
        monkeypatch.setattr(course, "notebooks", lambda: latest)

    return release


def follow_the_advice(folder, capsys):
    assert main(["copy", str(folder)]) == 0
    said = capsys.readouterr().out
    (command,) = [line for line in said.splitlines() if line.strip().startswith("leastsq update")]
    assert main(shlex.split(command)[1:]) == 0
    capsys.readouterr()
    main(["copy", str(folder)])
    assert "All are up to date." in capsys.readouterr().out
    return said.partition("Out of date:")[2].partition("\nTo bring")[0].split()


def sources(path):
    nbformat.validate(notebook := nbformat.read(path, 4))
    return [cell.source for cell in notebook.cells]


def test_work_alone_does_not_make_a_file_out_of_date(folder, capsys):
    work = finished(6).add("plt.plot(load)", after="setup").delete("how-to")
    work.write("setup", work.text("setup") + "\nimport math").save(folder / SIXTH)
    lesson = Notebook(folder / LESSON)
    lesson.write("imports", "import leastsq_helpers as lsq").save(folder / LESSON)
    main(["copy", str(folder)])
    assert capsys.readouterr().out.endswith("All are up to date.\n")


def test_a_corrected_datum_is_named_and_taken_up_with_every_answer_kept(folder, newer, capsys):
    work = finished(6).add("My own note.", after="setup", kind="markdown")
    work.cell("spring-slopes-answer")["outputs"] = [
        {"output_type": "stream", "name": "stdout", "text": "seen"}
    ]
    before = work.save(folder / SIXTH).read_bytes()
    expected = [text.replace("50.1", "51.0") for text in sources(folder / SIXTH)]
    newer(SIXTH, lambda notebook: notebook.replace("investigation-data", "50.1", "51.0"))
    assert follow_the_advice(folder, capsys) == [SIXTH.as_posix()]
    assert sources(folder / SIXTH) == expected
    assert Notebook(folder / SIXTH).cell("spring-slopes-answer") == work.cell(
        "spring-slopes-answer"
    )
    assert [path.read_bytes() for path in folder.glob("before_update/*/*/*")] == [before]


def test_where_both_changed_a_cell_both_stay_and_the_courses_runs_last(folder, newer, capsys):
    work = blank(6)
    work.write("investigation-data", work.text("investigation-data") + "\nmine = 7")
    work.save(folder / SIXTH)
    newer(SIXTH, lambda notebook: notebook.replace("investigation-data", "50.1", "51.0"))
    follow_the_advice(folder, capsys)
    names = {"np": np}
    exec("\n".join(text for text in sources(folder / SIXTH) if "length = " in text), names)
    assert (names["mine"], names["length"][6]) == (7, 51.0)


def test_a_rewritten_lesson_keeps_the_students_cells_beside_their_neighbours(folder, newer, capsys):
    ids = [cell["id"] for cell in Notebook(folder / LESSON).cells]
    Notebook(folder / LESSON).add("mine = 1", after=ids[2]).save(folder / LESSON)

    def rewrite(lesson):
        lesson.cells.append(lesson.cells.pop(2))
        return lesson.delete(ids[5]).add("A new section.", after=ids[7], kind="markdown")

    newer(LESSON, rewrite)
    assert follow_the_advice(folder, capsys) == [LESSON.name]
    assert sources(folder / LESSON) == [*sources(course.notebooks() / LESSON), "mine = 1"]


def test_a_corrected_cell_of_a_lesson_comes_without_its_output(folder, newer, capsys):
    shipped = Notebook(course.notebooks() / LESSON)
    shown = next(cell["id"] for cell in shipped.cells if cell.get("outputs"))
    newer(LESSON, lambda lesson: lesson.write(shown, "corrected = 1"))
    assert Notebook(course.notebooks() / LESSON).cell(shown)["outputs"]
    follow_the_advice(folder, capsys)
    assert Notebook(folder / LESSON).text(shown) == "corrected = 1"
    assert Notebook(folder / LESSON).cell(shown)["outputs"] == []


def test_a_format_1_homework_in_progress_comes_up_to_date_whole(folder, capsys):
    name, work, expected = "homework/homework_2.ipynb", Notebook(FORMAT_1), finished(2)
    for cell in work.cells:
        if "answer" in cell["metadata"].get("tags", ()):
            cell["source"] = expected.text(cell["id"])
    for notebook in (work, expected):  # The very text of one of the course's own cells.
        notebook.add(blank(6).text("investigation-data"), after="setup")
    work.save(folder / name)
    assert follow_the_advice(folder, capsys) == [name]
    assert sources(folder / name) == sources(expected.save(folder / "expected.ipynb"))


def test_damaged_given_code_is_named_and_put_back(folder, capsys):
    finished(6).replace("investigation-data", "50.1", "5.1").save(folder / SIXTH)
    follow_the_advice(folder, capsys)
    assert Notebook(folder / SIXTH).text("investigation-data") == blank(6).text(
        "investigation-data"
    )


def test_a_deleted_data_cell_is_put_back_and_a_harmless_edit_is_left(folder, capsys):
    work = blank(6).replace("setup", "import numpy as np", "import math, numpy as np")
    expected = sources(work.save(folder / SIXTH))
    work.delete("investigation-data").save(folder / SIXTH)
    follow_the_advice(folder, capsys)
    assert sources(folder / SIXTH) == expected


@pytest.mark.parametrize(("name", "cell_id"), [(SIXTH, "investigation-data"), (LESSON, "imports")])
def test_pasted_and_moved_cells_stay_where_they_are(folder, newer, capsys, name, cell_id):
    work = Notebook(folder / name)
    work.cells.insert(0, work.cells.pop())
    work.cells.append(work.cell(cell_id) | {"id": "pasted"})
    expected = sources(work.add("mine = 1", after="pasted").save(folder / name))
    expected[work.cells.index(work.cell(cell_id))] += "\nmore = 2"
    newer(name, lambda notebook: notebook.write(cell_id, notebook.text(cell_id) + "\nmore = 2"))
    follow_the_advice(folder, capsys)
    assert sources(folder / name) == expected


def test_an_unreadable_file_is_named_and_left_alone(folder, capsys):
    (folder / SIXTH).write_text("half a notebook", encoding="utf-8")
    assert main(["update", str(folder)]) == 0
    assert "Not readable" in capsys.readouterr().out
    assert (folder / SIXTH).read_text(encoding="utf-8") == "half a notebook"


def test_another_folder_is_refused(tmp_path, capsys):
    assert main(["update", str(tmp_path)]) == 1
    assert "no copy of the course" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


EDITS = st.lists(
    st.tuples(
        st.sampled_from(["rewrite", "append", "add", "delete"]),
        st.sampled_from([cell["id"] for cell in blank(6).cells][2:12]),
    ),
    unique_by=lambda edit: edit[1],
    max_size=6,
)


def edited(edits, author):
    notebook, typed = blank(6), []
    for number, (edit, cell_id) in enumerate(edits):
        text = f"{author}_{number} = 1"
        if edit == "delete":
            notebook.delete(cell_id)
            continue
        typed.append(text)
        if edit == "add":
            notebook.add(text, after=cell_id)
            notebook.cells[notebook.cells.index(notebook.cell(cell_id)) + 1]["id"] = text[:-4]
        else:
            notebook.write(
                cell_id, text if edit == "rewrite" else f"{notebook.text(cell_id)}\n{text}"
            )
    return notebook, typed


@given(EDITS, EDITS, st.booleans())
def test_no_update_loses_a_line_and_one_is_enough(tmp_path_factory, mine, theirs, stripped):
    home = tmp_path_factory.mktemp("update")
    work, typed = edited(mine, "student")
    (work.strip_ids() if stripped else work).save(home / "folder" / SIXTH)
    latest, corrections = edited([each for each in theirs if "-answer" not in each[1]], "course")
    latest.save(home / "latest" / SIXTH)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(course, "notebooks", lambda: home / "latest")
        updating.update(home / "folder", [SIXTH])
        assert updating.state(home / "folder", SIXTH) == "current"
    after = "\n".join(sources(home / "folder" / SIXTH))
    assert all(after.count(text) == 1 for text in typed + corrections)
