import io
import zipfile
from datetime import datetime, time, timedelta

import openpyxl
import pytest

from leastsq_helpers.data.reading import TableError, read_table

ROWS = [["x", "y"], [1, 2.5], [2, 3.5]]


def workbook(cells=(), **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    for address, value in cells:
        sheet[address] = value
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def test_types_survive_under_a_title():
    when = datetime(2024, 1, 2, 3, 4)
    rows = [
        ["Title"],
        [],
        [None, "when", "id", "y"],
        [None, when, "007", 1.234],
        [None, None, "8", "2.5"],
    ]
    table = read_table(workbook(data=rows), warn=False)
    assert table.iloc[0].to_dict() == {"when": when, "id": "007", "y": 1.234}
    assert table["when"].isna()[1] and table["y"][1] == 2.5


def test_several_sheets():
    data = workbook(a=ROWS, b=ROWS[:2])
    with pytest.raises(TableError) as caught:
        read_table(data)
    assert (caught.value.argument, caught.value.choices) == ("sheet", ("a", "b"))
    assert len(read_table(data, sheet="b")) == 1


def test_a_sheet_of_notes_is_passed_over_and_named():
    table = read_table(workbook(cover=[["Read me"]], data=ROWS), warn=False)
    assert len(table) == 2 and "'cover'" in table.attrs["notes"][0]


def test_an_error_cell_is_missing_and_named():
    table = read_table(workbook([("B3", "#DIV/0!")], data=ROWS), warn=False)
    assert table["y"].isna()[1] and "B3" in table.attrs["notes"][0]


@pytest.mark.parametrize(
    "cell, message",
    [
        (("B3", "=A3*2"), "B3 holds a formula"),
        (("XFD1048576", 1), "stray cell in row 1,048,576 or column XFD"),
        (("B4", "lost"), "(?i)row 4"),
    ],
)
def test_a_cell_that_cannot_be_read(cell, message):
    with pytest.raises(TableError, match=message):
        read_table(workbook([cell], data=[*ROWS, [3, 4.5]]))


def test_a_workbook_that_unpacks_to_too_much():
    file = io.BytesIO(workbook(data=ROWS))
    archive = zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1)
    with archive, archive.open("xl/padding.xml", "w") as member:
        for _ in range(121):
            member.write(bytes(1_000_000))
    with pytest.raises(TableError, match="unpacks to more than the limit"):
        read_table(file.getvalue())


def test_a_damaged_workbook():
    with pytest.raises(TableError, match="damaged"):
        read_table(workbook(data=ROWS)[:500])


def test_a_missing_code_is_noted_among_numbers_dates_and_text():
    row = [1.5, datetime(2024, 1, 2), "a"]
    data = workbook(data=[["x", "when", "who"], row, [-999] * 3, row, row])
    table = read_table(data, missing=[-999], warn=False)
    assert table.iloc[1].isna().all()
    assert sum("'-999' in column" in note for note in table.attrs["notes"]) == 3


def test_stored_summaries_are_left_out():
    rows = [["who", "y"], ["a", 1.5], ["b", 2.5], ["Mean", 2.0]]
    assert len(read_table(workbook(data=rows), warn=False)) == 2


@pytest.mark.filterwarnings("error")
def test_a_clean_workbook_gives_no_warning():
    assert len(read_table(workbook(data=ROWS))) == 2


@pytest.mark.parametrize("form", ["0%", "0.0%", "0.0\\ %"])
def test_a_percentage_agrees_with_the_unit_in_its_name(form):
    book = openpyxl.Workbook()
    for row in [["Charge (%)", "share", "plain (%)"], [0.91, 0.91, 91], [0.07, 0.07, 7]]:
        book.active.append(row)
    for row in book.active.iter_rows(min_row=1, max_row=9):  # Empty cells have formats too.
        for cell, each in zip(row, [form, form, '0"%"'], strict=True):
            cell.number_format = each
    book.save(file := io.BytesIO())
    table = read_table(file.getvalue(), warn=False)
    assert table.to_numpy().tolist() == [[91, 0.91, 91], [7, 0.07, 7]]


@pytest.mark.parametrize("options", [{}, {"decimal": ","}, {"decimal": "."}])
def test_a_stored_number_is_never_in_doubt(options):
    values = [750, 1.125, -2.375, 1e-7, 1.5e20, 0.1 + 0.7]
    table = read_table(workbook(data=[["x"], *zip(values)]), **options)
    assert table["x"].tolist() == pytest.approx(values, rel=1e-15)


def test_stored_times_are_durations():
    rows = [
        ["at", "took"],
        [time(10, 5), timedelta(hours=26)],
        [time(10, 6, 1), timedelta(seconds=9.5)],
    ]
    table = read_table(workbook(data=rows))
    assert table["at"].dt.total_seconds().tolist() == [36_300, 36_361]
    assert table["took"].dt.total_seconds().tolist() == [93_600, 9.5]


@pytest.mark.parametrize("name", ["t", "t (m:ss)"])
def test_a_typed_stopwatch_time_is_not_taken_for_hours(name):
    data = workbook(data=[[name], [time(0, 30)], [time(1, 30)], [timedelta(hours=28.5)]])
    assert "two ways" in read_table(data, warn=False).attrs["notes"][0]
    assert read_table(data, kinds={name: "m:s"})[name].dt.total_seconds().tolist() == [30, 90, 1710]


def test_a_calculation_beside_the_table_does_not_hide_its_names():
    rows = [["x", "y"], [1, 2, None, "slope", 2.5], [2, 4, None, "r", 0.9], [3, 7], [4, 9]]
    assert read_table(workbook(data=rows), warn=False)["y"].tolist() == [2, 4, 7, 9]
