"""A large file is judged by samples of its cells, which must not hide a single odd one."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from leastsq_helpers.data.reading import TableError, read_table

LARGE, SMALL = 12_000, 9
DEFECTS = {
    "stray word": ["7", "lost", "3"],
    "doubtful comma": ['"1,234"', "2.5", "3"],
    "leading zero": ["007", "2.5", "3"],
    "long code": ["12345678901234567", "2.5", "3"],
    "missing": ["7", "n/a", "3"],
    "percentage": ["7", "2.5", "3%"],
    "short row": ["7", "2.5"],
    "long row": ["7", "2.5", "3", "4"],
    "code": ["7", "2.5", "-999"],
    "comment": ["# a pause"],
    "blank row": [],
    "padding": ["7\u00a0", '"2.5"', "3"],
}


def clean_rows(count):
    return [[str(i), f"{i / 8 - 40.0625}", str(i % 97)] for i in range(count)]


def outcome(count, index, defect, separator):
    """What becomes of a defect at `index`, with the number of its row taken out."""
    rows = clean_rows(count)
    rows[index] = defect
    text = "\n".join(map(separator.join, [["x", "y", "z"], *rows]))
    if separator == ";":
        text = text.translate(str.maketrans(".,", ",."))

    def without_row(message):
        return re.sub(rf"(?i)(row |skip_rows=\[){index + 2}\b", r"\1N", message)

    try:
        table = read_table(text, warn=False)
    except TableError as error:
        choices = ["N" if choice == index + 2 else choice for choice in error.choices]
        return without_row(str(error)), error.argument, choices, error.row - index, error.column
    cells = repr(table.iloc[index].tolist()) if len(table) == count else count - len(table)
    return list(map(without_row, table.attrs["notes"])), table.dtypes.tolist(), cells


@pytest.mark.parametrize("defect", DEFECTS.values(), ids=DEFECTS)
@settings(derandomize=True, deadline=None, max_examples=5, database=None)
@given(index=st.integers(1000, LARGE - 2), separator=st.sampled_from(",;\t"))
def test_a_defect_deep_in_a_large_file_is_treated_as_in_a_small_one(defect, index, separator):
    assert outcome(LARGE, index, defect, separator) == outcome(SMALL, 4, defect, separator)


def test_every_cell_of_a_large_file_keeps_its_place():
    rows = clean_rows(LARGE)
    table = read_table("\n".join(map(",".join, [["x", "y", "z"], *rows])))
    assert np.array_equal(table, np.array(rows, dtype=float))


def test_a_missing_code_stands_only_for_itself():
    table = read_table("x,y\n1,-999\n2,-123\n3,-111\n", missing=[-999], warn=False)
    assert table["y"].fillna(0).tolist() == [0, -123, -111]


def test_stray_words_are_all_offered():
    with pytest.raises(TableError) as caught:
        read_table("x,y\n1,2\n2,err4\n3,4\n4,err5\n5,6\n")
    assert caught.value.choices == ("err4", "err5")


def test_rows_keep_their_numbers_below_a_cell_of_several_lines():
    table = read_table('x,y\r\n1,"b\nc\nd"\r\n\r\n2,a', warn=False)
    assert table["y"].tolist() == ["b\nc\nd", "a"]
    assert table.attrs["notes"] == ["Left out blank row 5."]
