import csv
import io
from datetime import date

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from leastsq_helpers.data.reading import TableError, TableWarning, read_table

quick = settings(derandomize=True, deadline=None, max_examples=100, database=None)


def read(text, **options):
    return read_table(io.StringIO(text), warn=False, **options)


def columns(table):
    return table.astype(object).where(table.notna(), None).to_dict("list")


@pytest.mark.parametrize(
    "text, note",
    [
        ("x,y\n1,2.5\n2,-3\n3,1200.5\n", ""),
        ("x;y\r\n1;2,5\r\n2;-3\r\n3;1.200,5\r\n", ""),
        ("\ufeffx\ty\r1\t2,5\r2\t−3\r3\t1\u202f200,5", ""),
        ('sep=,\n"x","y"\n 1 , 2.5 \n2,-3\n3,"1,200.5"\n', ""),
        ("  x       y\n  1     2.5\n  2      -3\n  3  1200.5\n", ""),
        ("x y\n1 2,5\n2 -3\n3 1200,5\n", ""),
        ("# x y\n1 2.5\n2 -3\n3 1.2005e3\n", "comment sign"),
        (",x,y,\n,1,2.5,\n,2,-3,\n,3,1200.5,\n,,,\n", ""),
        ("x,,y\n1,,2.5\n\n2,,-3\n3,,1200.5\n", "blank row 3"),
        ("Lab 3, Monday\nDate:,2024-01-05\n\nx,y\n1,2.5\n2,-3\n3,1200.5\n", "rows 1, 2"),
        ("Samples,3\n\nx,y\n1,2.5\n2,-3\n3,1200.5\n", "row 1"),
        ("Run of 5 May 2024\nx y\n1 2.5\n2 -3\n3 1200.5\n", "row 1"),
        ("x,y\n1,2.5\n# a pause, then more\n2,-3\n3,1200.5\n", "row 3"),
        ("x,y\n1,2.5\n2,-3\n3,1200.5\nTotal,1200\nSource: notebook\n", "rows 5, 6"),
        ("x,y\n1,2.5\n2,-3\n3,1200.5\n\nslope,599\n", "row 6"),
        ("x,y\n-,-\n1,2.5\n2,-3\n3,1200.5\n", "units"),
        ('x,y\n1,$2.50\n2,-$3\n3,"$1,200.50"\n', "$ sign"),
    ],
)
def test_same_numbers_as_the_clean_file(text, note):
    table = read(text)
    assert columns(table) == {"x": [1, 2, 3], "y": [2.5, -3, 1200.5]}
    assert note in " ".join(table.attrs["notes"]) if note else not table.attrs["notes"]


@pytest.mark.parametrize(
    "text, expected",
    [
        ("1,2\n3,4\n", {"column 1": [1, 3], "column 2": [2, 4]}),
        ("1,5;2,5\n3,5;4\n", {"column 1": [1.5, 3.5], "column 2": [2.5, 4]}),
        ("A,2\nB,4\n", {"column 1": ["A", "B"], "column 2": [2, 4]}),
        ("mass\n1.5\n2\n", {"mass": [1.5, 2]}),
        ("t,d\ns,cm\n1,2\n", {"t (s)": [1], "d (cm)": [2]}),
        ("t (s) d (m)\n1 2\n3 4\n", {"t (s)": [1, 3], "d (m)": [2, 4]}),
        (
            "a   b   c\n1   2   3\n4       6\n7   8   9",
            {"a": [1, 4, 7], "b": [2, None, 8], "c": [3, 6, 9]},
        ),
        (
            "place      y\nCape Town  1\nQuito      2\n",
            {"place": ["Cape Town", "Quito"], "y": [1, 2]},
        ),
        ("x,x\n1,2\n", {"x": [1], "x (2)": [2]}),
        (",y\n0,2\n1,3\n", {"column 1": [0, 1], "y": [2, 3]}),
        ("id,y\n007,50%\n010,7%\n", {"id": ["007", "010"], "y": [0.5, 0.07]}),
        ("#,y\n#1,2\n#2,3\n", {"#": ["#1", "#2"], "y": [2, 3]}),
        ("land,y\nNA,1\n$a$,n/a\nZA,2\n", {"land": ["NA", "$a$", "ZA"], "y": [1, None, 2]}),
        ("x,y,z\n1,2\n3,4,5\n6,7,8\n", {"x": [1, 3, 6], "y": [2, 4, 7], "z": [None, 5, 8]}),
        ("x;y\n1,5;1.234\n", {"x": [1.5], "y": [1234]}),
        ("x,y\n1.234,2.345\n", {"x": [1.234], "y": [2.345]}),
        ("x\ty\n750\t2.5\n1.000\t3\n", {"x": [750, 1], "y": [2.5, 3]}),
        ("Day,y\n01,1.2\n02,1.9\n", {"Day": [1, 2], "y": [1.2, 1.9]}),
        ("% Log\n% Year, T\n1990 0.31\n1991 0.18\n", {"Year": [1990, 1991], "T": [0.31, 0.18]}),
        ("x y\n1 5\n\nx y\n2 7\n", {"x": [1, 2], "y": [5, 7]}),
        (
            "1\t0.5  2\n3\t0.9\t2\n",
            {"column 1": [1, 3], "column 2": [0.5, 0.9], "column 3": [2, 2]},
        ),
        ("my run\ty\nRun 1\t5\nRun 2\t7\n", {"my run": ["Run 1", "Run 2"], "y": [5, 7]}),
        (
            "n  Mass  Length\n   (g)   (cm)\n1  50    2.1\n",
            {"n": [1], "Mass (g)": [50], "Length (cm)": [2.1]},
        ),
        ("   x    y\n0  1  2.5\n1  2  4.1\n", {"column 1": [0, 1], "x": [1, 2], "y": [2.5, 4.1]}),
        ("x     y\n----- -----\n1     2\n", {"x": [1], "y": [2]}),
        ("h,w\ninches,pounds\n60,110\n", {"h (inches)": [60], "w (pounds)": [110]}),
        ("# t,y\n\n1,5\n2,7\n", {"t": [1, 2], "y": [5, 7]}),
        (
            "Scans\t5\n>>> Data <<<\n4.1\t12\n4.5\t14\n",
            {"column 1": [4.1, 4.5], "column 2": [12, 14]},
        ),
        ("V,I\n1,1.021\n3,3\n", {"V": [1, 3], "I": [1.021, 3]}),
        ("t (s),d\ns,cm\n1,2\n", {"t (s)": [1], "d (cm)": [2]}),
        ("t,Charge (%)\n0,100%\n1,91%\n", {"t": [0, 1], "Charge (%)": [100, 91]}),
        ("t,q\nh,%\n0,100%\n1,91%\n", {"t (h)": [0, 1], "q (%)": [100, 91]}),
        (
            "x;T\n1;0,90 ± 0,02\n2;1,3+/-0,1\n3;2\n",
            {"x": [1, 2, 3], "T": [0.9, 1.3, 2], "± T": [0.02, 0.1, None]},
        ),
        ("x T\n1 0.90 ± 0.02\n", {"x": [1], "T": [0.9], "± T": [0.02]}),
        (
            "land,Jan-24,Feb-24\nChad,1,5\nPeru,2,7\n",
            {"land": ["Chad", "Peru"], "Jan-24": [1, 2], "Feb-24": [5, 7]},
        ),
    ],
)
def test_layouts(text, expected):
    assert columns(read(text)) == expected


@pytest.mark.parametrize(
    "text, argument, choice, last_cell",
    [
        ('x,y\n1,"1,234"\n', "decimal", ".", 1234),
        ("x;y\n1;1,234\n", "decimal", ",", 1.234),
        ("x;y\n1;1.234\n", "decimal", ",", 1234),
        ("x,y\n1,01/02/2024\n", "date_order", "dmy", pd.Timestamp(2024, 2, 1)),
        ("x,y\n1,01/02/2024\n", "date_order", "mdy", pd.Timestamp(2024, 1, 2)),
        ("land,2019,2020\nChad,3.5,4.5\nPeru,1.5,2.5\n", "header", 1, 2.5),
        ("land,2020,2010\nChad,3.5,4.5\nPeru,1.5,2.5\n", "header", 1, 2.5),
        ("plant,0,7,28\nA,1.5,3.5,4.5\nB,1,1.5,2.5\n", "header", 1, 2.5),
        ("dose,10,30\n1,3.5,4.5\n2,1.5,2.5\n", "header", 1, 2.5),
        ("g\tmm\n21\t500\n41\t1.000\n", "decimal", ",", 1000),
        ("g,mm\n21,500\n41,1.250\n", "decimal", ".", 1.25),
        ("mass\n1,5\n2,5\n", "separator", ";", 2.5),
    ],
)
def test_a_doubt_names_the_argument_that_settles_it(text, argument, choice, last_cell):
    with pytest.raises(TableError, match=f"{argument}=") as caught:
        read(text)
    assert caught.value.argument == argument and choice in caught.value.choices
    assert read(text, **{argument: choice}).iloc[-1, -1] == last_cell


@pytest.mark.parametrize(
    "text, row",
    [
        ("x,y\n1,2\n2,lost\n3,4\n", 3),
        ("x,y\nlost,2\n2,3\n3,4\n", 2),
        ("x,y\n1,2\n2,3\n3,lost\n", 4),
        ("name,y\nA,lost\nB,3\nC,4\n", 2),
        ("x,y\n1,2\n2,3,5\n3,4\n", 3),
        ("x y z\n1 2 3\n4 6\n7 8 9\n", 3),
        ("x;y\n1;2.5\n2;3,5\n3;4.5\n", 3),
        ("x;y;z\n1.000;2.5;3,5\n", 2),
        ("x,y\n1,5%\n2,6\n", 2),
        ('x,y\n1,"a\n2,b\n3,c\n', 2),
        ("x,y\n1,2024-01-05\n2,2024-02-30\n3,2024-03-01\n", 3),
    ],
)
def test_a_fault_is_reported_with_its_row(text, row):
    with pytest.raises(TableError, match=f"(?i)row {row}") as caught:
        read(text)
    assert caught.value.row == row


def test_arguments_that_mend_a_column():
    text = "x,y\n01,2\n02,lost\n03,-999.0\n"
    table = read(text, missing=["lost", -999], number_columns="x")
    assert columns(table) == {"x": [1, 2, 3], "y": [2, None, None]}
    assert read(text, text_columns=["y"])["y"].tolist() == ["2", "lost", "-999.0"]
    assert read(text, skip_rows=[3], keep=-999)["y"].tolist() == [2, -999]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "mac_roman"]
)
def test_encodings(encoding):
    data = "Température (°C);Longueur (µm)\r\n1,5;2\r\n".encode(encoding)
    assert columns(read_table(data)) == {"Température (°C)": [1.5], "Longueur (µm)": [2]}


@pytest.mark.parametrize("name", ["Δt (s)", "ρ", "T (°C)", "时间", "Student’s mark"])
@pytest.mark.parametrize("rows", [1, 30, 3000])
def test_utf8_is_never_taken_for_another_encoding(name, rows):
    table = read_table((f"{name},y\n" + "1,−3\n" * rows).encode())
    assert table.iloc[0].to_dict() == {name: 1, "y": -3}


def test_the_rows_can_be_pointed_at():
    text = "a,b\n0,0\nx,y\ns,m\n5,5\n1,2\n5,5\n7,7\n"
    expected = {"x (s)": [1, 5], "y (m)": [2, 5]}
    assert columns(read(text, header=3, first_row=6, last_row=7)) == expected
    assert columns(read(text, first_row=6, last_row=7)) == expected
    assert read(text, header=False, first_row=6).shape == (3, 2)


def test_every_kind_of_source(tmp_path):
    text, path = "x\ty\n1\t2\n", tmp_path / "mine.txt"
    path.write_text(text, encoding="utf-8")
    for source in (path, str(path), text, memoryview(text.encode()), io.BytesIO(text.encode())):
        assert columns(read_table(source)) == {"x": [1], "y": [2]}
    with pytest.raises(TableError, match="no file called 'other.csv'"):
        read_table(tmp_path / "other.csv")


def test_notes_are_warned_of():
    with pytest.warns(TableWarning, match="My title"):
        read_table("My title\nx,y\n1,2\n")


@pytest.mark.parametrize("piece, times", [("1,2\n", 500_001), ("1,", 3000), ("1", 40_000_001)])
def test_limits(piece, times):
    with pytest.raises(TableError, match="limit"):
        read_table((piece * times).encode())


@quick
@given(
    st.lists(st.tuples(*[st.floats(allow_nan=False, allow_infinity=False)] * 2), min_size=1),
    st.sampled_from(",;\t| "),
    st.sampled_from(".,"),
)
def test_numbers_come_back_exactly(rows, separator, decimal):
    file = io.StringIO()
    cells = [[f"{value:.17e}".replace(".", decimal) for value in row] for row in rows]
    csv.writer(file, delimiter=separator).writerows([["x", "y"], *cells])
    table = read(file.getvalue(), keep=np.ravel(rows))
    assert list(table.itertuples(index=False, name=None)) == rows


@quick
@given(
    st.lists(st.dates(date(1970, 1, 1), date(2060, 1, 1)), max_size=5),
    st.sampled_from(
        ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y %I:%M %p", "%d.%m.%Y", "%d-%b-%y", "%B %d, %Y"]
    ),
)
def test_dates_come_back(days, style):
    days = [*days, date(2024, 3, 25)]
    table = read("when;y\n" + "".join(f"{day:{style}};1\n" for day in days))
    assert table["when"].tolist() == [pd.Timestamp(day) for day in days]


PEOPLE = "name,x,y\na,1,2\nb,2,4\nc,3,7\n"


@pytest.mark.parametrize(
    "footer",
    [
        "Mean,2,4.3\nSD,1,2.5",
        "Total (all),6,13",
        "Mean ± SD,2 ± 1,4.3 ± 2.5",
        "Variance,1,6.3\nSource: notebook",
        ",Max,7",
        "mean,2,4.3\nstd,1,2.5\nmin,1,2\n25%,1.5,3\nmax,3,7",
    ],
)
@pytest.mark.parametrize("marks", [",.", ";,"])
def test_summaries_are_left_out(footer, marks):
    table = read((PEOPLE + footer).translate(str.maketrans(",.", marks)))
    assert columns(table) == {"name": ["a", "b", "c"], "x": [1, 2, 3], "y": [2, 4, 7]}
    assert "below the table" in table.attrs["notes"][0]


@pytest.mark.parametrize(
    "rows, doubtful",
    [
        ("Max,3,7", [5]),
        ("Total of all,6,13", [5]),
        ("Class average,2,4.3", [5]),
        ("Averages,2,4.3", [5]),
        ("Mean,2,4.3\nd,4,9\nMean,4,9", [5, 7]),
        ("Min,1,2\nMax,3,7\nCV,50,58", [5, 6, 7]),
        ("SD,4,9\nTotal,10,22", [5]),
        ("Mean,2,4.3\nslope,2.5,1", [5]),
        ("Subtotal,6,13\nd,4,9\nSubtotal,4,9\ne,5,11", [5, 7]),
    ],
)
def test_of_a_row_that_may_be_a_summary_the_student_is_asked(rows, doubtful):
    with pytest.raises(TableError, match="may sum up") as caught:
        read(PEOPLE + rows)
    assert (caught.value.argument, list(caught.value.choices)) == ("skip_rows", doubtful)
    label, labels = rows.split(",")[0], caught.value.note.remedies[1].value
    assert label not in set(read(PEOPLE + rows, skip_rows=doubtful)["name"])
    assert read(PEOPLE + rows, keep=labels)["name"][3] == label
    assert len(read(PEOPLE + rows, last_row=4)) == 3


@pytest.mark.parametrize(
    "text",
    [
        "name,mark\nAnn,5\nMax,3\nBob,5",
        "smoker,x\ny,1\nn,5\nn,2",
        "sample,x\nBlank,0\nStd 1,5\nStd 2,2",
        "x,rating\n1,Average\n5,Good\n2,Average",
        "sample,x\n#1,5\nblank,0\ncontrol,2",
        "level,x\nMinimum,1\nAverage,2\nMaximum,4",
    ],
)
def test_a_row_that_only_looks_like_a_summary_is_kept(text):
    assert len(read(text)) == 3


@pytest.mark.parametrize(
    "head, name, note",
    [
        ("# of cups,y", "# of cups", ""),
        ("% fat,y", "% fat", ""),
        ("#,y", "#", ""),
        ("% fat,y\n(dry),kg", "% fat (dry)", "units"),
        ("# x,y", "x", "header=1"),
        ("% Exported\n% x,y", "x", "header=2"),
    ],
)
def test_a_first_name_never_loses_its_sign_silently(head, name, note):
    table = read(f"{head}\n1,8\n2,7\n3,6\n")
    assert table.columns[0] == name and len(table) == 3
    assert note in " ".join(table.attrs["notes"]) if note else not table.attrs["notes"]


@pytest.mark.parametrize("code", [[-999], np.array([-999]), np.float32(-999), ["-999"]])
@pytest.mark.parametrize("cell, others", [("-999", "2"), ("-999.0", "2"), ("-999", "a")])
def test_a_missing_code_is_blanked_and_noted(code, cell, others):
    table = read(f"x,y\n1,{others}\n2,{cell}\n3,{others}\n", missing=code)
    assert table["y"].isna().tolist() == [False, True, False]
    assert table.attrs["notes"] == ["Read '-999' in column 'y' as missing."]


def test_notes_on_dates_cover_the_whole_column():
    notes = read("d,y\n25/02/1901,1\n01/02/70,2\n25/02/55 10:00Z,3\n").attrs["notes"]
    assert "as 1970 to 2055" in notes[0] and "UTC" in notes[1]
