"""Codes for missing values, and dates and times, which would give a wrong line if misread."""

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from leastsq_helpers.data.reading import TableError, read_table


def column(cells, name="v", above="", **options):
    rows = "".join(f"{i};{cell}\n" for i, cell in enumerate(cells.split("|")))
    table = read_table(f"{above}i;{name}\n{rows}", warn=False, **options)
    return table[name], " ".join(table.attrs["notes"])


@pytest.mark.parametrize(
    "remark",
    ["Missing: -999", "# missing values are written as -999.0", "-999 = no data", "Fehlwert;-999"],
)
def test_a_declared_code_is_missing(remark):
    values, notes = column("0.31|-999|0.12|0.18", above=f"Station 4\n{remark}\n\n")
    assert values.isna().tolist() == [False, True, False, False]
    assert "'-999' in column 'v' as missing" in notes


@pytest.mark.parametrize(
    "cells, above, code",
    [
        ("315.7|-99.99|317.5|420.1", "", -99.99),
        ("0|2100|-999|35", "", -999),
        ("1013|9999|1008", "", 9999),
        ("1|5|99|3", "", 99),
        ("1.5|9.9E+37|1.7", "", 9.9e37),
        ("4|-1|7", "# -1 means missing\n", -1),
        ("4|3|7", "Missing values: 3\n\n", 3),
    ],
)
def test_of_any_other_code_the_student_is_asked(cells, above, code):
    with pytest.raises(TableError, match="code for a missing value") as caught:
        column(cells, above=above)
    assert (caught.value.argument, caught.value.choices) == ("missing", (code,))
    assert column(cells, above=above, missing=[code])[0].isna().sum() == 1
    assert code in column(cells, above=above, keep=[code])[0].tolist()


@pytest.mark.parametrize("cells", ["97|98|99", "98.6|98.7|99.9", "5|999|2000", "-999|-999"])
def test_nines_among_their_like_are_data(cells):
    assert column(cells)[0].tolist() == list(map(float, cells.split("|")))


@pytest.mark.parametrize(
    "cells, dates",
    [
        (
            "2024/03/05 9:14:02 AM GMT+1|2024/03/05 12:15:40 PM GMT-5:30",
            "2024-03-05 08:14:02|2024-03-05 17:45:40",
        ),
        (
            "2024/03/05 12:14:02 AM EST|2024/03/05 1:15:40\u202fPM EST",
            "2024-03-05 00:14:02|2024-03-05 13:15:40",
        ),
        ("Nov-23|Dec-23|Jan-24", "2023-11-01|2023-12-01|2024-01-01"),
        ("Jan-98|Jan-99", "1998-01-01|1999-01-01"),
        ("3rd Sept 2024|March 4, 2025|2025-06", "2024-09-03|2025-03-04|2025-06-01"),
        (
            "2024-01-01T10:00:00.25+01:00|2024-01-01T10:00Z",
            "2024-01-01 09:00:00.25|2024-01-01 10:00",
        ),
    ],
)
def test_dates(cells, dates):
    assert column(cells)[0].tolist() == list(map(pd.Timestamp, dates.split("|")))


def test_months_in_another_language_stay_text_and_lose_no_row():
    values, notes = column("Jan 24|Feb 24|Mär 24|Apr 24")
    assert values.tolist()[2] == "Mär 24" and "only English months" in notes


def test_zones_that_differ_and_have_only_names_stay_text():
    assert "time zones differ" in column("2024/03/09 9:00 AM EST|2024/03/11 9:00 AM EDT")[1]


@pytest.mark.parametrize("cells", ["Nov 15|Dec 15|Jan 15", "Sep 10|Oct 10|Nov 12", "Jan-30|Feb-01"])
def test_a_day_is_not_taken_for_a_year(cells):
    assert "may be a day or a year" in column(cells)[1]


@pytest.mark.parametrize(
    "name, cells, seconds",
    [
        ("v", "10:00:30|10:01:00", [36_030, 36_060]),
        ("v", "1:10:00|9:30:00", [4200, 34_200]),
        ("v", "11:59 AM|12:01 pm", [43_140, 43_260]),
        ("v", "1:02.5|1:03,25", [62.5, 63.25]),
        ("Lap (mm:ss)", "28:30|5:05", [1710, 305]),
        ("Time of day", "9:00|9:30", [32_400, 34_200]),
    ],
)
def test_times_that_show_what_they_mean(name, cells, seconds):
    assert column(cells, name)[0].dt.total_seconds().tolist() == seconds


@pytest.mark.parametrize(
    "cells, kind, step",
    [
        ("10:00|10:05|10:10", "h:m", "5min"),
        ("10:00|10:05|10:10", "m:s", "5s"),
        ("23:50|00:00|00:10", "clock", "10min"),
        ("23:59:30|00:00:00|00:00:30", "clock", "30s"),
        ("12:50|1:00|1:10", "clock", "10min"),
        ("59:50|1:00:00|1:00:10", "m:s", "10s"),
        ("Jan-21|Jan-22|Jan-23", "date", "365D"),
    ],
)
def test_what_can_be_read_two_ways_stays_text_until_it_is_settled(cells, kind, step):
    values, notes = column(cells)
    assert values.tolist() == cells.split("|") and f"kinds={ {'v': kind} }" in notes
    assert set(column(cells, kinds={"v": kind})[0].diff()[1:]) == {pd.Timedelta(step)}


@given(st.integers(0, 1439), st.lists(st.integers(1, 300), min_size=1, max_size=20))
def test_a_running_clock_keeps_its_steps(start, steps):
    moments = pd.Timestamp(0) + pd.to_timedelta(pd.Series([start, *steps]).cumsum(), unit="min")
    values, _ = column("|".join(moments.dt.strftime("%H:%M")), kinds={"v": "clock"})
    assert (values.diff()[1:].dt.total_seconds() / 60).tolist() == steps
