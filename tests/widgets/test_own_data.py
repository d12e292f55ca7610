import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from leastsq_helpers import explore

TABLE = "Load (kg);Length [cm];spread\n1;1,5;1\n2;3,5;1\n3;2,5;1\n4;5,5;1\n5;9,5;4\n6;;1\n"


@pytest.fixture
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return explore.OwnData()


def said(mine):
    lines = (getattr(line, "children", [line])[0] for line in mine.source.said.children)
    return " ".join(line.value for line in lines)


def press(mine, label):
    rows = [line.children[1] for line in mine.source.said.children if hasattr(line, "children")]
    next(b for row in rows for b in row.children if label in b.description).click()


def repeat(code):
    names = {}
    exec(code, names)
    return names["fit"]


def test_an_upload_reaches_every_picture_and_is_said_in_words(mine, notes):
    guess, fitting = explore.OwnGuess(mine), explore.OwnFit(mine)
    mine.source.take("spring.csv", TABLE.encode("utf-16"))
    assert guess.showing.panels[0].y.label == "Length (cm)"
    assert "Length rises by 1.8 cm per 1 kg of Load (95% interval 0.198 to 3.4)" in notes(
        fitting.inner
    )
    assert "Left out 1 of 6 rows" in notes(fitting.inner)
    mine.form.sigma.value = "spread"
    assert "rises by 1.2 cm" in notes(fitting.inner)


def test_names_stay_text(mine):
    names = ["$a$ <b>it's</b> $\\frac", '"]); raise SystemExit #']
    rows = [
        "\t".join('"' + name.replace('"', '""') + '"' for name in names),
        "1\t2",
        "2\t5",
        "3\t8",
    ]
    fitting = explore.OwnFit(mine)
    mine.source.take("<i>../it's.tsv", "\n".join(rows).encode())
    assert (
        "<i>" not in said(mine) and "<b>" not in mine.source.preview.value + mine.source.rows.value
    )
    assert repeat(fitting.code).names[1] == names[0]
    fitting.save("figure.svg")
    assert fitting.figure().axes[1].get_xlabel() == names[0]
    assert [path.parent.name for path in Path().rglob("*.tsv")] == ["my_data"]


def test_a_doubt_is_settled_by_the_control_and_written_into_the_code(mine, notes):
    fitting = explore.OwnFit(mine)
    mine.source.pasted.value = "day\tkg\n01/02/2024\t70\n01/03/2024\t71\n01/04/2024\t72\n"
    assert fitting.inner is None
    assert "which is the day" in said(mine)
    press(mine, "It is 02 January 2024")
    assert "rises by 1 per day" in notes(fitting.inner)
    assert repeat(fitting.code).slope == approx(1)


def test_a_stray_word_is_reported_with_its_row(mine):
    mine.source.pasted.value = "a\tb\n1\t2\n2\tspilt\n3\t5\n4\t7\n"
    assert "Row 3" in said(mine)
    press(mine, "should count as missing")
    assert len(mine.points()[0]) == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [("name,kg\nAda,1\nBo,2\n", "two columns of numbers"), ("a,b\n1,2\n1,3\n", "are equal")],
)
def test_a_table_that_cannot_be_fitted_says_why(mine, text, message):
    mine.source.take("t.csv", text.encode())
    assert message in mine.showing.spoken()


def test_a_refused_weighting_leaves_only_the_points_and_can_be_undone(mine, notes):
    mine.source.pasted.value = "a,b,s\n1,2,1\n2,3,0\n3,7,1\n"
    mine.form.sigma.value = "s"
    fitting = explore.OwnFit(mine)
    assert fitting.showing.readouts[0].problem and not fitting.showing.legend()
    with pytest.raises(ValueError, match="set Weights to Equal"):
        fitting.save("figure.svg")
    fitting.form.weighting.value = "Equal"
    assert "rises by 2.5" in notes(fitting) and "do not use the error bars" in notes(fitting)


def test_weighted_residuals_fill_their_plot_however_large_y_is(mine):
    mine.source.pasted.value = "a,b,s\n1,1e12,2e10\n2,1.52e12,2e10\n3,1.97e12,2e10\n"
    mine.form.sigma.value = "s"
    panel = explore.OwnFit(mine).showing.panels[1]
    assert np.abs(panel.marks[1].y).max() > 0.8 * panel.y.high


def test_rounding_is_not_reported_as_a_residual_or_a_trend(mine, notes):
    fitting = explore.OwnFit(mine)
    mine.source.pasted.value = "a,b\n0.1,0.3\n0.2,0.6\n0.3,0.9\n0.7,2.1\n"
    assert not fitting.showing.panels[1].marks[1].y.any()
    mine.source.pasted.value = "a,b\n0.1,0.1\n0.2,0.7\n0.3,0.7\n0.4,0.1\n"
    assert "rises by 0 per" in notes(fitting.inner)


def test_choices_and_the_guess_outlast_a_unit_a_sigma_and_a_failed_read(mine):
    guess, fitting = explore.OwnGuess(mine), explore.OwnFit(mine)
    mine.source.take("t.csv", TABLE.encode())
    form = fitting.form
    form.shape.value, form.loss.value, form.weighting.value = "origin", "absolute", "1/x"
    guess.inner.place(0.5, 1.5)
    guess.inner.reveals["squared"].value = True
    mine.form.y_unit.value, mine.form.sigma.value = "mm", "spread"
    mine.source.take("t.csv", TABLE.replace("3,5", "spilt").encode())
    assert fitting.inner is guess.inner is None
    mine.source.take("t.csv", TABLE.encode())
    recipe = fitting.analysis.recipe
    assert (recipe.predicted, recipe.loss, recipe.weighting) == ("origin", "absolute", "1/x")
    assert (guess.inner.intercept, guess.inner.slope) == approx((0.5, 1.5))
    assert guess.inner.reveals["squared"].value
    mine.form.y.value = "spread"
    assert (guess.inner.slope, guess.inner.reveals["squared"].value) == (0, False)


def test_what_no_longer_suits_the_table_is_dropped(mine):
    guess, fitting = explore.OwnGuess(mine), explore.OwnFit(mine)
    mine.source.pasted.value = "a,b\n1,2\n2,3\n3,7\n4,8\n"
    fitting.form.reading.value, fitting.form.weighting.value = "5", "1/x"
    guess.inner.place(0, 2)
    mine.source.pasted.value = "a,b\n0,200\n2,300\n3,700\n"
    assert (fitting.form.weighting.value, guess.inner.slope) == ("Equal", 0)
    mine.source.pasted.value = "c,d\n0,200\n2,300\n3,700\n"
    assert fitting.form.reading.value == ""


def test_columns_and_units_outlast_reading_again(mine):
    choosers = mine.form.x, mine.form.y, mine.form.sigma, mine.form.x_unit, mine.form.y_unit
    chosen = ["Length [cm]", "Load (kg)", "spread", "mm", ""]
    mine.source.take("t.csv", TABLE.encode())
    for chooser, value in zip(choosers, chosen, strict=True):
        chooser.value = value
    for text in (TABLE, TABLE.replace("3,5", "spilt"), TABLE):
        mine.source.take("t.csv", text.encode())
    assert [chooser.value for chooser in choosers] == chosen
    mine.source.take("t.csv", b"Load (kg),b\n1,2\n2,3\n")
    assert [chooser.value for chooser in choosers] == ["b", "Load (kg)", "", "", ""]


@pytest.mark.parametrize(("missing", "cell"), [(-999, -999), ("lost", "lost"), (None, "")])
def test_settling_adds_to_an_option_given_as_one_value(mine, missing, cell):
    rows = "".join(f"{i},{i}\n" for i in range(12))
    Path("t.csv").write_text(f"a,b\n{rows}12,{cell}\n13,broke\n", encoding="utf-8")
    data = explore.OwnData("t.csv", missing=missing)
    press(data, "'broke' should")
    assert len(data.points()[0]) == 12


def test_nothing_is_ever_saved_over(mine):
    for last in (5, 6, 6):
        mine.source.take("t.csv", f"a,b\n1,2\n2,{last}\n".encode())
    assert sorted(path.name for path in Path("my_data").iterdir()) == ["t.csv", "t_2.csv"]
    Path("my_fit.png").write_bytes(b"mine")
    explore.OwnFit(mine).form.save.click()
    assert Path("my_fit.png").read_bytes() == b"mine"
    assert Path("my_fit_2.png").read_bytes().startswith(b"\x89PNG")


def test_a_large_table_is_sampled_for_drawing_and_fitted_whole(mine, notes):
    x = np.arange(20_000)
    np.savetxt("big.csv", np.c_[x, 3 * x + 1], "%d", ",", header="a,b", comments="")
    said = notes(explore.OwnFit(explore.OwnData("big.csv")).inner)
    assert "rises by 3 per" in said
    assert "1,000 of the 20,000" in said


def test_pictures_do_not_outlive_the_table_that_they_follow(mine):
    fitting = explore.OwnFit(mine)
    mine.close()  # As when its cell is run again.
    assert "run this cell again" in fitting.showing.spoken()


def test_a_second_paste_replaces_the_first(mine):
    mine.source.pasted.value += "a\tb\n1\t2\n2\t4\n"
    mine.source.pasted.value += "a\tb\n1\t9\n2\t6\n3\t3\n"
    assert mine.table["b"].tolist() == [9, 6, 3]


def test_what_is_typed_waits_for_the_button(mine):
    for letter in "a b\n1 2\n2 45":
        mine.source.pasted.value += letter
    assert mine.source.file is None
    mine.source.children[0].children[-1].click()
    assert mine.table["b"].tolist() == [2, 45]


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_clock_times_give_a_slope_per_minute(mine, notes):
    fitting = explore.OwnFit(mine)
    mine.source.pasted.value = "time,T\n10:00,80\n10:05,71\n10:10,65\n10:15,60\n"
    assert fitting.inner is None
    press(mine, "hours and minutes")
    assert "T falls by 1.32 per min" in notes(fitting.inner)
    assert fitting.showing.panels[0].x.label == "Time since 10:00:00 (min)"
    assert repeat(fitting.code).coef == approx([78.9, -1.32])
    mine.form.x_unit.value, mine.form.from_first.value = "h", False
    assert repeat(fitting.code).coef == approx([78.9 + 792, -79.2])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("t (s),ln(V)\n0,2\n1,1.5\n2,1\n", "ln(V) falls by 0.5 per 1 s of t"),
        ("Time(s),x(t)\n0,2\n1,1.5\n2,1\n", "x(t) falls by 0.5 per 1 s of Time"),
        ("t (h),Charge (%)\n0,100%\n1,90%\n2,80%\n", "Charge falls by 10 % per 1 h"),
        ("L (m),T (s)\n1 ± 0.1,2 ± 0.1\n2 ± 0.1,5 ± 0.1\n", "T rises by 3 s per 1 m"),
        ("Lap (m:ss),day\n5:00,2024-01-01\n4:50,2024-01-02\n", "Lap falls by 10 s per day"),
    ],
)
def test_a_value_and_its_unit_agree(mine, notes, text, words):
    mine.source.pasted.value = text
    assert words in notes(explore.OwnFit(mine).inner)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_every_setting_of_the_form_takes_effect_and_can_be_undone(mine):
    mine.source.pasted.value = "a;b\nn;v\n001;9,5\n002;1,5\n003;-7\n004;3,5\n005;8\n006;5,5\n7;0\n"
    form, before = mine.source.form, mine.table
    settings = {"separator": ";", "header": 2, "first_row": 4, "decimal": ","}
    typed = {"last_row": "8", "skip_rows": "7", "missing": "-7, lost"}
    for name, value in (settings | typed).items():
        form.fields[name].value = value
    form.column.value, form.kind.value = "n", "number"
    assert [list(column) for column in mine.points()] == [[2, 4, 6], [1.5, 3.5, 5.5]]
    assert "<td>numbers</td><td>numbers</td>" in mine.source.preview.value
    assert repeat(explore.OwnFit(mine).code).coef == approx([-0.5, 1])
    for name in settings | typed:
        form.fields[name].value = "" if name in typed else None
    assert mine.source.options == {} and mine.table.equals(before)


def test_the_sheet_can_be_changed_at_any_time(mine):
    with pd.ExcelWriter("book.xlsx") as book:
        for name, last in {"first": 5, "second": 7}.items():
            pd.DataFrame({"a": [1, 4], "b": [3, last]}).to_excel(book, sheet_name=name, index=False)
    mine.source.path.value = "book.xlsx"
    press(mine, "second")
    assert mine.table["b"][1] == 7
    mine.source.form.fields["sheet"].value = "first"
    assert mine.table["b"][1] == 5


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_dataframe_comes_through_exactly(mine):
    days = pd.date_range("2024-01-01", periods=3, name="day")
    took = pd.to_timedelta([1, 2.5, 90_000], unit="s")
    table = pd.DataFrame({"y": [1.125, np.pi, None], 7: [True, False, True], "took": took}, days)
    data = explore.OwnData(table)
    assert list(data.table) == ["day", "y", "7", "took"]
    assert data.table["y"][:2].tolist() == [1.125, np.pi] and list(data.table["took"]) == list(took)
    assert repeat(explore.OwnFit(data).code).slope == approx(np.pi - 1.125)


def test_the_table_and_the_choices_outlast_the_kernel_if_asked(mine):
    first = explore.OwnData(remember=True)
    fitting = explore.OwnFit(first)
    assert not list(Path().iterdir())
    first.source.pasted.value = "a\tb\tc\n500\t1\t2\n1.000\t2\t5\n1.500\t4\t6\n"
    press(first, "It means 1000")
    first.form.y.value, first.form.y_unit.value, fitting.form.loss.value = "c", "mm", "absolute"
    again = explore.OwnData(remember=True)
    assert (explore.OwnFit(again).code, again.form.y_unit.value) == (fitting.code, "mm")
    assert "hubble" in explore.OwnFit(explore.OwnData()).code
    again.source.path.value = "mistyped.csv"
    assert explore.OwnData(remember=True).source.reading == first.source.reading
    again.source.path.value = "my_data/pasted.txt"
    assert again.source.reading == first.source.reading
    again.source.forget()
    assert explore.OwnData(remember=True).source.file is None


def test_a_dataframe_may_hold_whole_days_and_gaps(mine):
    days, passed = pd.to_timedelta([0, 1, None], unit="D"), pd.array([True, None, False])
    table = explore.OwnData(pd.DataFrame({"t": days, "passed": passed})).table
    assert table["t"].dt.days[:2].tolist() == [0, 1] and table["passed"].sum() == 1


def test_choices_kept_before_there_were_shapes_still_open(mine):
    mine.source.take("t.csv", TABLE.encode())
    old = {"file": "my_data/t.csv", "options": {}, "x": "Load (kg)", "y": "Length [cm]"}
    old |= {"sigma": "spread", "units": {"Length [cm]": "mm"}, "weighted by": "spread"}
    old |= {"loss": "absolute", "degree": 2, "weighting": "Equal", "python": False}
    Path("my_data/choices.json").write_text(json.dumps(old), encoding="utf-8")
    code = explore.OwnFit(explore.OwnData(remember=True)).code
    assert "lsq.fit(x, y, loss='absolute', degree=2)" in code and "Length (mm)" in code


def test_an_interval_that_spans_zero_says_which_end_is_a_fall(mine, notes):
    mine.source.pasted.value = "a,b\n1,5\n2,2\n3,4\n4,1\n"
    said = notes(explore.OwnFit(mine))
    assert "falls by 1 per" in said and "from a fall of 4.04 to a rise of 2.04" in said
