"""Dragging, sliders, touch and keys, against Python's numbers."""

import re

import numpy as np
from playwright.sync_api import expect
from pytest import approx

from tools.lab import Notebook, centre, swipe, thumb

X, Y = np.array([1, 2, 3]), np.array([8, 1, 6])
SLIDER = "input[type=range]"
LINE = "e = lsq.drag_line([1, 2, 3], [8, 1, 6]{}); e"


def number(text):
    return float(text.replace("−", "-").replace(",", ""))


def path(shown, selector):
    d = shown.locator(f"{selector} path").first.get_attribute("d")
    return [float(value) for value in re.findall(r"-?[\d.]+", d)]


def agreed(notebook, shown):
    """Checks that picture, sliders, gauges and Python all hold one line, and returns it."""
    a, b = notebook.python("[e.intercept, e.slope]")
    boxes = [float(box.input_value()) for box in shown.get_by_role("spinbutton").all()]
    assert boxes == approx([b, a], rel=1e-4)
    assert [float(each.input_value()) for each in shown.locator(SLIDER).all()] == approx(
        [b, a], abs=0.026
    )
    e = Y - a - b * X
    gauges = [number(text) for text in shown.locator(".lsq-number").all_inner_texts()[1:4]]
    assert gauges == approx([e.sum(), np.abs(e).sum(), e @ e], rel=1e-3, abs=1e-9)

    left, top, right, bottom = notebook.python(
        "[(c := e.cloud).x_axis.low, c.y_axis.high, c.x_axis.high, c.y_axis.low]"
    )
    height = shown.locator(".lsq-plot").bounding_box()["height"]
    drawn = [
        top + (bottom - top) * y / height for y in path(shown, '[data-name="your line"]')[1::2]
    ]
    assert drawn == approx([a + b * left, a + b * right], abs=0.02)
    return a, b


def test_every_way_of_moving_the_line_stays_in_step(run_cells):
    notebook = run_cells(LINE.format(""))
    shown, page = notebook.explorable(), notebook.page
    left, right = shown.locator(".lsq-knob").all()
    a, b = agreed(notebook, shown)

    (x0, y0), (x1, y1) = centre(left), centre(right)
    notebook.drag((x1, y1), 0, -90)
    assert agreed(notebook, shown)[1] > b
    assert centre(right)[1] == approx(y1 - 90, abs=2.5)
    assert centre(left)[1] == approx(y0, abs=1.5)

    a, b = agreed(notebook, shown)
    notebook.drag(((x0 + x1) / 2, y0 - 45), 0, 30)
    lowered = agreed(notebook, shown)
    assert lowered[0] < a and lowered[1] == b

    notebook.drag(thumb(shown.locator(SLIDER).first), -60, 0)
    a, b = agreed(notebook, shown)
    assert b < lowered[1] and a == lowered[0]

    for control, key in [(right, "ArrowUp"), (shown.locator(SLIDER).first, "ArrowRight")]:
        control.focus()
        for _ in range(3):
            page.keyboard.press(key)
        page.keyboard.type("amddx1")  # Jupyter's commands to add, change and delete cells
        notebook.settle()
        assert agreed(notebook, shown)[1] > b
        a, b = agreed(notebook, shown)

    expect(page.locator(".jp-Cell")).to_have_count(1)

    notebook.python("e.place(-20.123, 9.8765)")  # Between the sliders' steps, and past their ends.
    notebook.settle()
    assert agreed(notebook, shown) == (-20.123, 9.8765)
    notebook.python("[e.place(500, -90), e.place(6.123, -1.234)]")  # Their ends move out, then in.
    notebook.settle()
    assert agreed(notebook, shown) == (6.123, -1.234)
    shown.get_by_text("Reset").click()
    notebook.settle()
    assert agreed(notebook, shown)[1] == 0


def test_the_numbers_and_the_piles_follow_the_hand_while_python_is_busy(run_cells, tmp_path):
    halt = tmp_path / "halt"
    notebook = run_cells(
        f"import os, time\ndef slow(r):\n while os.path.exists({str(halt)!r}): time.sleep(0.05)\n"
        " return 0\n"
        "e = lsq.explore.Stacks([1, 2, 3], [8, 1, 6], loss=slow); e"
    )
    shown = notebook.explorable()
    halt.touch()
    for box, text in zip(shown.get_by_role("spinbutton").all(), ["3", "-1"], strict=True):
        box.fill(text)
        box.press("Enter")
    numbers = ["ŷ = −1.00 + 3.00x", "1, 2", "0", "0"]
    expect(shown.locator(".lsq-number")).to_have_text(numbers)
    expect(shown.locator(".lsq-Labels")).to_have_text(["6", "6"])
    expect(shown.get_by_role("status")).to_contain_text("Waiting for Python")
    halt.unlink()
    expect(shown.get_by_role("status")).to_be_empty()
    notebook.settle()
    assert notebook.python("[e.intercept, e.slope]") == [-1, 3]


def test_what_is_typed_is_taken_exactly_or_kept_within_its_limits(run_cells):
    notebook = run_cells(
        "g = lsq.load('hubble'); e = lsq.drag_line(g.distance_mpc, g.velocity_km_s); e",
        "r = lsq.explore.RepeatedSamples(); r",
    )
    shown = notebook.explorable()
    box = shown.get_by_role("spinbutton", name="Slope")
    for text in ("455", "454", "454.16"):  # Its slider's steps are 5 apart.
        box.fill(text)
        box.press("Enter")
        notebook.settle()
        assert (box.input_value(), notebook.python("e.slope")) == (text, float(text))
        expect(shown.locator(".lsq-number").first).to_contain_text(f"+ {text}x")
    for text, is_refused in [("−1.5", False), ("1,5", True), ("1/2", True), ("9e9", True)]:
        box.fill(text)
        box.press("Enter")
        notebook.settle()
        assert notebook.python("e.slope") == -1.5
        assert box.evaluate("e => e.validity.customError") == is_refused
    box = notebook.explorable(1).get_by_role("spinbutton", name="Points n")
    for text, taken in [("1000", 100), ("", 100), ("7.6", 8)]:
        box.fill(text)
        box.press("Tab")
        notebook.settle()
        assert int(box.input_value()) == notebook.python("r.n.value") == taken


def test_a_ring_on_the_edge_can_be_held_by_its_outer_half(run_cells):
    notebook = run_cells(LINE.format(""))
    shown = notebook.explorable()
    for ring, outward in zip(shown.locator(".lsq-knob").all(), (7, -7), strict=True):
        notebook.python("e.place(-14, 11)")
        notebook.settle()
        x, y = centre(ring)
        notebook.drag((x, y + outward), 0, -6 * outward)
        assert agreed(notebook, shown)[1] < 11


def test_a_sliders_label_is_shown_and_spoken_as_plain_text(run_cells):
    name = "$x$ <b>"
    table = f"__import__('pandas').DataFrame({{{name!r}: [1, 2, 4], 'z': [3, 1, 2]}})"
    shown = run_cells(f"lsq.explore.HandRule({table}, [1, 5, 2])").explorable()
    expect(shown.get_by_text(name)).to_be_visible()
    expect(shown.get_by_role("slider", name=name)).to_have_count(1)


def test_a_station_is_trusted_by_a_click_on_its_name_or_its_row(run_cells):
    shown = run_cells("lsq.explore.ThreeStations()").explorable()
    for name, right in [("Panthéon", 0), ("Carcassonne", 150)]:
        x, y = centre(shown.locator(".lsq-yTicks").get_by_text(name))
        shown.page.mouse.click(x + right, y)
        expect(shown.get_by_role("button", name=name, pressed=True)).to_be_visible()


def test_a_second_page_on_the_same_kernel_follows(run_cells, browser, address):
    notebook = run_cells(LINE.format(""))
    shown = notebook.explorable()
    notebook.command("docmanager:save")
    other = Notebook(browser, address, notebook.page.evaluate("panel.context.path"))
    other.explorable()
    notebook.drag(thumb(shown.locator(SLIDER).first), 60, 0)
    assert agreed(other, other.explorable()) == agreed(notebook, shown)
    other.drag(centre(other.explorable().locator(".lsq-knob").first), 0, 40)
    assert agreed(notebook, notebook.explorable()) == agreed(other, other.explorable())
    other.page.context.close()


def test_a_finger_drags_the_line(run_cells):
    notebook = run_cells(LINE.format(""), has_touch=True)
    shown = notebook.explorable()
    x, y = centre(shown.locator(".lsq-knob").last)
    swipe(notebook.page, (x, y), 0, -80)
    notebook.settle()
    assert agreed(notebook, shown)[1] > 0
    assert centre(shown.locator(".lsq-knob").last)[1] == approx(y - 80, abs=3)


def test_a_slow_kernel_drops_moves_and_ends_on_the_last(run_cells):
    slow = "import time; calls = []\ndef slow(r): calls.append(time.sleep(0.25)); return 0\n"
    notebook = run_cells(slow + LINE.format(", loss=slow"))
    shown = notebook.explorable()
    knob = shown.locator(".lsq-knob").last
    for control, right, down in [
        (knob, 0, -100),
        (shown.locator(SLIDER).last, 50, 0),
        (knob, 0, 70),
    ]:
        notebook.drag(thumb(control), right, down, steps=40)
        agreed(notebook, shown)
    assert notebook.python("len(calls)") < 100


def test_squares_are_square_and_two_widgets_share_nothing(run_cells):
    notebook = run_cells(
        LINE.format(", residuals='squares'"), "f = lsq.drag_line([1, 2], [3, 5]); f"
    )
    first = notebook.explorable(0)
    notebook.drag(centre(first.locator(".lsq-knob").first), 0, -50)
    left, top, right, bottom = path(first, ".lsq-Squares")[:4]
    assert right - left == approx(bottom - top, abs=0.2) and right - left > 20
    assert notebook.python("f.slope") == 0 != notebook.python("e.slope")


def test_points_move_by_pointer_and_keys_and_a_loss_error_shows(run_cells):
    notebook = run_cells(LINE.format(", draggable_points=True, loss=lambda r: int('<b>$1$')"))
    shown = notebook.explorable()
    assert "'<b>$1$'" in shown.locator(".lsq-problem").inner_text()
    notebook.drag(centre(shown.locator(".lsq-knob").last), -40, 40)
    for key in ["n", "ArrowUp", "Shift+ArrowUp"]:
        notebook.page.keyboard.press(key)
    notebook.settle()
    x, y = notebook.python("np.array(e.points).tolist()")
    assert x[0] < 1 and y[0] < 8 and y[1] > 1.5 and (x[1:], y[2]) == ([2, 3], 6)


def test_sketching_by_clicks(run_cells):
    notebook = run_cells("s = lsq.explore.Sketch(); s")
    box = notebook.explorable().locator(".lsq-plot").bounding_box()

    def at(x, y):
        return box["x"] + box["width"] * x / 10, box["y"] + box["height"] * (1 - y / 10)

    for point in [(1, 8), (5, 5), (3, 6)]:
        notebook.page.mouse.click(*at(*point))
        notebook.settle()
    notebook.page.mouse.dblclick(*at(5, 5))
    notebook.settle()
    notebook.drag(at(3, 6), box["width"] / 10, 0)
    assert np.array(notebook.python("np.array(s.points).tolist()")) == approx(
        np.array([[1, 4], [8, 6]]), abs=0.1
    )
    notebook.page.keyboard.press("Delete")
    notebook.settle()
    assert notebook.python("len(s.points[0])") == 1


def test_quick_close_taps_all_add_points(run_cells):
    notebook = run_cells("s = lsq.explore.Sketch(); s", has_touch=True)
    x, y = centre(notebook.explorable().locator(".lsq-plot"))
    for step in range(6):
        notebook.page.touchscreen.tap(x + 14 * step, y)
    notebook.settle()
    assert np.diff(notebook.python("s.points[0].tolist()")) == approx([0.18] * 5, abs=0.06)
