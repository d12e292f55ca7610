"""A teacher's own homework, built from the example in docs/writing_exercises.md."""

import ast
import base64
import re
import zlib
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from leastsq_helpers.homework import Construction, catalogue, cells, handout, master, sealing
from leastsq_helpers.homework.answers import observe, variable
from leastsq_helpers.homework.grading import writing
from leastsq_helpers.homework.grading.matching import match
from tests.homework.builders import Notebook, grade, leastsq
from tests.homework.other_answers import RIGHT

PAGE = Path(__file__).parents[2] / "docs" / "writing_exercises.md"
KEY = re.search(r"```python\n(# week_3\.py.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[1]
ANSWERS = {
    "rod-slope": "rod_slope = lsq.fit(rod.celsius, rod.mm).slope",
    "largest-miss": "def largest_miss(residuals):\n    return np.max(np.abs(residuals))",
    "all-above": "all_above = [0, 0]",
    "outlier-loss": 'outlier_loss = "b"',
    "table-length": "table_length = 152",
}


@pytest.fixture
def solved(tmp_path):
    (tmp_path / "week_3.py").write_text(KEY, encoding="utf-8")
    (tmp_path / "rod.csv").write_text(
        "celsius,mm\n10,500.1\n20,500.4\n40,500.8\n", encoding="utf-8"
    )
    setup = "import numpy as np, pandas as pd, leastsq_helpers as lsq\nrod = pd.read_csv('rod.csv')"
    use_key = 'from leastsq_helpers.homework import use_key\nuse_key("week_3.py")'
    cells = [new_code_cell(setup), new_code_cell(use_key, metadata={"tags": ["solution"]})]
    for name, code in ANSWERS.items():
        cells.append(new_markdown_cell(f"Find {name}."))
        cells.append(new_code_cell(code, id=f"{name}-answer", metadata={"tags": ["answer"]}))
        cells.append(new_code_cell(f'lsq.check("{name}", {variable(name)})'))
    ending = f"from leastsq_helpers.homework import progress\nprogress{tuple(ANSWERS)}"
    cells.append(new_code_cell(ending, id="progress"))
    nbformat.write(new_notebook(cells=cells), tmp_path / "week_3.ipynb")
    return tmp_path / "week_3.ipynb"


def run_all(path):
    NotebookClient(nbformat.read(path, 4), resources={"metadata": {"path": path.parent}}).execute()


def test_write_hand_out_do_and_grade(solved):
    folder = solved.parent
    run_all(solved)
    assert leastsq("handout", solved, "--output", folder / "copy.ipynb").returncode == 0
    work = Notebook(folder / "copy.ipynb")
    work.save(folder / "in" / "blank.ipynb")
    sealed = zlib.decompress(base64.b64decode(work.text("sealed-checks").split('"""')[1])).decode()
    assert not re.search(r"0\.02[23]|total_loss|np\.max", sealed + str(work.cells))

    for name, code in ANSWERS.items():
        work.answer(name, code)
    (folder / "week_3.py").rename(folder / "hidden")
    run_all(work.save(folder / "done.ipynb"))
    (folder / "hidden").rename(folder / "week_3.py")

    work.save(folder / "in" / "ada.ipynb")
    forgotten = leastsq("grade", solved, "in", "--no-sandbox", cwd=folder)
    assert "itself loses marks" in forgotten.stderr
    assert "rod.csv" in forgotten.stderr
    rows, _ = grade(solved, "in", folder / "grades.csv", "--include", "rod.csv", cwd=folder)
    assert [rows["ada"][column] for column in ("largest-miss", "total", "possible")] == [
        "2",
        "6",
        "6",
    ]
    assert rows["blank"]["total"] == "0"


def test_two_written_questions_keep_their_own_answers_without_ids(solved):
    notebook = Notebook(solved)
    for n in (2, 1):
        notebook.add(f"Model {n}.", after="progress", kind="markdown")
        notebook.cells[-1 - 2 * (n == 1)]["metadata"]["tags"] = ["answer"]
        notebook.add(f"Explain point number {n}.", after="progress", kind="markdown")
    homework = master.load(str(notebook.save(solved)))
    handout.write(homework, solved.with_name("copy.ipynb"), overwrite=False)
    work = Notebook(solved.with_name("copy.ipynb"))
    work.cells[-1]["source"] = work.cells[-3]["source"] = "See my sheet of paper."
    matched = match(homework, cells.parse(work.strip_ids().content))
    found = [
        (each.question, each.cell.source) for each in writing.of_all({"a": matched, "b": matched})
    ]
    assert found == [(answer.id, "See my sheet of paper.") for _, answer in homework.written]


@pytest.mark.parametrize("name", catalogue.built_in())
def test_a_sealed_check_judges_as_its_original_does(name):
    exercise = catalogue.find(name, {})
    try:
        sealed = sealing.unseal(sealing.seal({name: exercise}))[name]
    except ValueError as error:
        assert isinstance(exercise, Construction)
        assert "only np, lsq and Mistake" in str(error)
        return
    for answer in [RIGHT[name], 0.5, *(each.answer for each in getattr(exercise, "mistakes", ()))]:
        one, other = (
            each.judge(name, observe(answer, each.inputs(), each.forbidden), each.inputs())
            for each in (exercise, sealed)
        )
        assert (one.status, one.mistake) == (other.status, other.mistake)


@pytest.mark.parametrize(
    ("tags", "message"),
    [([], "Exactly one cell must define rod_slope"), (["answer", "Solutions"], "Did you mean")],
)
def test_a_tagging_slip_cannot_leak_an_answer(solved, tags, message):
    notebook = Notebook(solved)
    notebook.cell("rod-slope-answer")["metadata"]["tags"] = tags
    with pytest.raises(ValueError, match=message):
        master.load(str(notebook.save(solved)))


def test_the_solved_notebook_is_never_overwritten(solved):
    before = solved.read_bytes()
    assert leastsq("handout", solved, "--output", solved, "--overwrite").returncode == 1
    assert solved.read_bytes() == before


@pytest.mark.parametrize("literal", [r'r"""$\bar{x}$, $\xi$"""', r'"a\\b\n"', "'Say \"max\"'"])
def test_a_docstring_reaches_the_student_as_written(solved, literal):
    code = f"def largest_miss(residuals):\n    {literal}\n    return 1"
    Notebook(solved).answer("largest-miss", code).save(solved)
    copy = nbformat.reads(handout.student_copy(master.load(str(solved))), 4)
    nbformat.validate(copy)
    source = next(cell.source for cell in copy.cells if cell.id == "largest-miss-answer")
    assert source == code.replace("return 1", "return ...") and ast.parse(source)


@pytest.mark.parametrize("instead", ['"rod-slope-error"', '# "rod-slope"\n'])
def test_progress_must_name_every_exercise_in_full(solved, instead):
    notebook = Notebook(solved)
    call = f"progress({', '.join(map(repr, list(ANSWERS)[1:]))}, {instead})"
    with pytest.raises(ValueError, match='leaves out "rod-slope"'):
        master.load(str(notebook.write("progress", call).save(solved)))


def test_a_default_argument_cannot_bring_an_outside_name_into_the_student_copy():
    def with_default(line, page=PAGE):
        return None

    def with_annotation(line: Path, kind=float) -> Notebook:
        return None

    with pytest.raises(ValueError, match="not use PAGE"):
        sealing.seal({"a": Construction(with_default, (2,), hint="")})
    assert sealing.unseal(sealing.seal({"a": Construction(with_annotation, (2,), hint="")}))


FORMAT_1_CHECKS = """
eJydjt1qhDAQhV8lzLXIrnaN2+fYO/EimlGH1VHys4WK794kbKF06U0hFzkfzPnODnr13YzwLnaY
iF34wASZgDuxjmHw3DtaOTLF9gNNoE2RnzJR5ac20IWsU3e0kcdMvHmXUnMOuSnbSN06o1HcRxX7
eT4C47+17JcuqH5Kd7CT2vBbs82qT9JzCJpGtE8pYFVcB1VdrrWWZSGr2PLC2vb4tX0HVkusB0sj
C4MPNBZ12qAflJbDbUJh6RMFWWFonFwmOu+ESzhcRfw8zP+3/oKl7ErZ12+FrvUgY8sLC+uP8L4A
BJGFaw==
"""


def test_the_checks_in_a_format_1_handout_still_work():
    exercises = sealing.unseal(FORMAT_1_CHECKS)
    for name, right, wrong in [("double", lambda x: x + x, lambda x: x + 1), ("n", 1.5, 1.7)]:
        each = exercises[name]
        verdicts = [
            each.judge(name, observe(a, each.inputs()), each.inputs()) for a in (right, wrong)
        ]
        assert [verdict.status for verdict in verdicts] == ["right", "wrong"]
