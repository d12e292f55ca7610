"""An error's first remedy works: these tests do what the message says."""

import ast
import csv
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from leastsq_helpers.data.reading import TableError, read_table

REAL = Path(__file__).parents[3] / "shared" / "reference" / "tables"


def follow(text, most_steps, **options):
    """The table, or None if the file itself must be mended."""
    for _ in range(most_steps + 1):
        try:
            return read_table(text, warn=False, **options)
        except TableError as error:
            advice = re.search(r", pass (\w+)=(.*?)\.(?: If |$)", str(error))
            if not advice:
                assert error.argument is None
                return None
            assert advice[1] == error.argument
            options[advice[1]] = ast.literal_eval(advice[2])
    raise AssertionError(f"The advice had not worked by {options}.")


@pytest.mark.parametrize(
    "text, options, last_column",
    [
        ("g\tmm\n21\t500\n30\t750\n41\t1.000\n", {}, [500, 750, 1000]),
        ("Year Jan\n2001 5\n\nYear Jan\n2003 7\n2004 ****\n", {}, [5, 7]),
        ("x,y\n1,2\n2,lost\n3,4\n4,broke\n5,6\n", {"missing": "lost"}, [2, 4, 6]),
        ("x,y\n1,2\n2,3,5\n3,4\n4,5,6\n5,6\n", {}, [2, 4, 6]),
        ("x,y\n1,2\n2,4\n3,6\n\nu,v\n1,9\n", {}, [2, 4, 6]),
        ("x,y\n1,2\n2,4\n3,6\n\nTable 2\nu,v\n1,9\n", {}, [2, 4, 6]),
        ("x,y,\n1,2,\n2,4,\n3,6,Total\n", {}, [2, 4]),
        ("x,y\n1,2\n2,4\nMean,3\n3,6\nMean,6\n", {}, [2, 4, 6]),
        ("x y z\n(g) (cm)\n1 2 3\n4 5 7\n", {}, [3, 7]),
        ("Samples,3\n\nname,y\nA,2\nB,4\nC,6\n", {}, [2, 4, 6]),
        ("who,sleep\nA,about 7\nB,lots\nC,8\n", {}, ["about 7", "lots", "8"]),
        ("Load in g Length\n1 2\n2 4\n", {}, [2, 4]),
        ("x,y\n1,2\n2,4\n", {"header": 9}, [2, 4]),
        ("x,y\n1,2\n2,4\n", {"first_row": 9}, [2, 4]),
        ("x,y\n1,2\n2,4\n", {"header": 1, "first_row": 1}, [2, 4]),
        ("x,y\n1,2\n2,1e999\n3,4\n", {}, [2, 4]),
        ("x;y\n1;2,5\n2;4\n", {"decimal": "."}, [2.5, 4]),
        ("x,y\n1,a\n2,b\n", {"kinds": {"y": "number"}}, ["a", "b"]),
        ("x,é\n1,2\n2,4\n".encode("cp1252"), {"encoding": "utf-8"}, [2, 4]),
    ],
)
def test_one_step_gives_the_right_table(text, options, last_column):
    assert follow(text, 1, **options).iloc[:, -1].dropna().tolist() == last_column


CELLS = ["1", "2.5", "3,5", "1.000", "007", "-999", "NA", "", "x", "Max", "Total", "# a", "5%"]
CELLS += ["1/2/2024", "10:05", "1 ± 2", "Jan-24", "(s)", '"', "-"]


@settings(max_examples=500)
@given(
    st.lists(st.lists(st.sampled_from(CELLS), max_size=3), max_size=6),
    st.sampled_from(",;\t "),
)
def test_advice_never_leads_in_circles(rows, separator):
    table = follow("".join(separator.join(row) + "\n" for row in [*rows, []]), 7)
    assert table is None or (table.columns.is_unique and not table.empty)


@pytest.mark.skipif(not REAL.exists(), reason="other people's files are not shipped")
def test_real_files_need_no_advice():
    with (REAL / "EXPECTED.tsv").open(encoding="utf-8") as file:
        for name, *expected, total, _ in list(csv.reader(file, delimiter="\t"))[1:]:
            table = read_table(REAL / name, warn=False)
            numbers = table.select_dtypes("number")
            assert [*table.shape, numbers.shape[1]] == list(map(int, expected)), name
            assert numbers.sum().sum() == pytest.approx(float(total), rel=1e-8), name
