"""Lesson 11's pictures show what its answers say."""

import re
from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pytest
import statsmodels.api as sm

import leastsq_helpers as lsq
from leastsq_helpers import course
from leastsq_helpers.drawing import Area, Backdrop, Handles, Labels, now
from leastsq_helpers.studies import descent, ridge, space
from tools.lessons import drag, run

X, Y = np.array([1, 2, 3]), np.array([4, 7, 2])
VIEWS = [*product(range(-180, 180, 72), [0, 28, 60, 90])]


def marks(shown, kind):
    return [mark for mark in shown.showing.panels[1].marks if isinstance(mark, kind)]


def look(shown, turn, tilt):
    drag(shown, shown.camera.turn, turn)
    drag(shown, shown.camera.tilt, tilt)


def right_angles(shown):
    """How many are marked."""
    outlined = [mark for mark in marks(shown, Area) if mark.width and not mark.name]
    return sum(np.isfinite(mark.arrays()).all() for mark in outlined)


def walk(x, y, start, rate, steps):
    """Gradient descent in exact fractions: (a, b, loss) at the start and after each step."""
    a, b = start
    for _ in range(steps + 1):
        e = [int(yi) - a - b * xi for xi, yi in zip(x, y, strict=True)]
        yield a, b, np.dot(e, e)
        a, b = a + 2 * rate * sum(e), b + 2 * rate * np.dot(x, e)


def test_two_values_meet_the_diagonal_squarely_just_at_their_mean(readings):
    shown = lsq.explore.TwoValues()
    assert readings(shown)["Sum of squares"] == "26" and readings(shown)["Angle"] != "90"
    drag(shown, shown.number, 5)
    for first, second in [(2, 8), (4, 6), (9, 1), (3, 8)]:
        shown.move({shown.first: first, shown.second: second})
        assert (readings(shown)["Angle"] == "90") == (first + second == 10)


def test_projections_and_angles_agree_with_numpy():
    design = sm.add_constant(X)
    for y in np.random.default_rng(0).normal(size=(30, 3)):
        coef = np.linalg.lstsq(design, y)[0]
        assert space.projection(y) == pytest.approx(design @ coef)
        assert space.line_through(design @ coef) == pytest.approx(coef)
        cosine = y @ X / np.linalg.norm(y) / np.linalg.norm(X)
        assert space.angle(y, X) == pytest.approx(np.degrees(np.arccos(cosine)))
    assert space.angle(X, -X) == 180


def test_the_camera_has_equal_scales_and_shows_no_mirror_image():
    shown = lsq.explore.Nearest()
    camera = shown.camera
    for view in VIEWS:
        look(shown, *view)
        screen = np.array([now(each) for each in camera.place(camera.centre + np.eye(3))])
        screen /= camera.zoom.value
        assert screen @ screen.T == pytest.approx(np.eye(2), abs=1e-12)
        toward_reader = np.cross(*screen)
        assert toward_reader @ space.UPRIGHT == pytest.approx(np.sin(np.radians(view[1])))


@pytest.mark.parametrize("name", ["AllLines", "Nearest", "Pythagoras"])
def test_labels_keep_apart_and_in_view_and_turning_needs_no_python(name):
    shown = getattr(lsq.explore, name)()
    panel, labels = shown.showing.panels[1], marks(shown, Labels)
    assert panel.equal and {*marks(shown, Backdrop)[0].across} == {shown.camera.turn}
    seen = set()
    for turn, tilt in VIEWS:
        shown.camera.turn.set(turn)  # The scene is not made again.
        shown.camera.tilt.set(tilt)
        places = [np.ravel(label.arrays()) for label in labels]
        assert np.isfinite(places[0]).all()  # The data are always named.
        places = [place for place in places if np.isfinite(place).all()]
        assert (np.abs(places) < [panel.x.high, panel.y.high]).all(), (turn, tilt)
        assert all(np.abs(p - q).max() > shown.camera.letter for p, q in combinations(places, 2))
        seen.add(tuple(places[0]))
    assert len(seen) > len(VIEWS) / 2


def test_the_lines_look_like_a_cloud_at_first_and_like_one_row_from_the_edge():
    shown = lsq.explore.AllLines()

    def thickness():
        dots = [now(each) for each in shown.camera.place(shown.dots)]
        return np.sqrt(np.linalg.eigvalsh(np.cov(dots))[0])

    assert thickness() > 1.2
    shown.look_along()
    assert thickness() < 0.01


def test_one_right_angle_is_not_enough_and_two_are(readings):
    shown = lsq.explore.Nearest()
    assert right_angles(shown) == 0
    shown.place(13 / 3 - 2, 1)  # Through the centroid.
    assert readings(shown)["Angle with ones"] == "90°, Σe = 0.0" and right_angles(shown) == 1
    assert readings(shown)["Sum of squares"] == "18.67"
    shown.go_to_nearest()
    assert shown.fitted.value == pytest.approx([16 / 3, 13 / 3, 10 / 3])
    assert readings(shown)["Angle with x"] == "90°, Σxe = 0.0" and right_angles(shown) == 2
    assert readings(shown)["Sum of squares"] == "10.67"


def test_turning_leaves_the_line_alone_and_the_ring_stays_under_the_hand():
    shown = lsq.explore.Nearest()
    for turn, tilt in product([-130, 0, 90], [20, 90]):
        shown.place(5, -1)
        look(shown, turn, tilt)
        assert shown.fitted.value == pytest.approx([4, 3, 2])
        (ring,) = marks(shown, Handles)
        before = np.ravel(ring.arrays())
        for rates, distance in ((ring.across, 0.3), (ring.up, -0.2)):
            for variable, rate in rates.items():
                drag(shown, variable, variable.value + distance * now(rate))
        assert np.ravel(ring.arrays()) - before == pytest.approx([0.3, -0.2])
    shown.reset()
    assert shown.fitted.value == pytest.approx([3, 3, 3])


def test_the_triangle_is_statsmodels_sums_of_squares(readings):
    shown = lsq.explore.Pythagoras()
    for y in [Y, *np.random.default_rng(1).uniform(1.5, 7.5, (10, 3))]:
        shown.move({shown.y: y})
        fit = sm.OLS(y, sm.add_constant(X)).fit()
        said = " ".join([*readings(shown).values()][:4]).replace("−", "-")
        *sums, r_squared, angle, e1, e2, e3 = map(float, re.findall(r"-?[\d.]+", said))
        assert [*sums, r_squared, e1, e2, e3] == pytest.approx(
            [fit.centered_tss, fit.ess, fit.ssr, fit.rsquared, *fit.resid], abs=0.0051
        )
        r = np.corrcoef(X, y)[0, 1]
        assert angle == round(np.degrees(np.arccos(abs(r))))
        assert np.cross(fit.resid, [-1, 2, -1]) == pytest.approx(0, abs=1e-9)
    shown.move({shown.y: [3.3, 3.3, 3.3]})
    assert readings(shown)["R²"] == readings(shown)["Angle at the mean"] == "undefined"


def test_the_formula_for_the_path_is_the_steps_taken_one_at_a_time():
    rng = np.random.default_rng(2)
    for _ in range(20):
        x, y = rng.choice(9, 4, replace=False) - 4, rng.integers(-9, 9, 4)
        start, rate = rng.integers(-5, 5, 2).tolist(), Fraction(int(rng.integers(1, 80)), 1000)
        exact = np.array([*walk(x.tolist(), y, start, rate, 12)], dtype=float)
        assert np.transpose(descent.path(x, y, start, float(rate), np.arange(13))) == (
            pytest.approx(exact[:, :2], rel=1e-9, abs=1e-9)
        )
        design = sm.add_constant(x)
        assert descent.curvatures(x) == pytest.approx(np.linalg.eigvalsh(design.T @ design))
        a, b = descent.contour(x, y, 500)
        assert np.sum((y - a[:, None] - np.outer(b, x)) ** 2, axis=1) == pytest.approx(500)


def test_small_rates_crawl_and_those_past_the_limit_diverge(readings):
    shown, losses = lsq.explore.Descent(), {}
    drag(shown, shown.steps, 100)
    for thousandths in [1, 10, 40, 43, 50, 59, 60, 61, 70]:
        drag(shown, shown.rate, thousandths / 1000)
        *_, (_, _, exact) = walk([1, 2, 3], Y, (0, 0), Fraction(thousandths, 1000), 100)
        losses[thousandths] = float(readings(shown)["Sum of squares"].replace(",", ""))
        assert losses[thousandths] == pytest.approx(float(exact), rel=5e-4)
    assert [rate for rate, loss in losses.items() if loss <= 10.69] == [43, 50, 59]
    assert losses[10] == 13.93 and losses[60] < Y @ Y == 69 < losses[61]
    assert 1 / descent.curvatures(X)[1] == pytest.approx(2 / (17 + np.sqrt(265)))


@pytest.mark.parametrize(
    ("zero", "stretch", "steps"), [(0, 1, 87), (2, 1, 3), (2, 10, 125), (2, "1.25", 1), (3, 2, 38)]
)
def test_centring_cures_the_slant_but_not_the_scale(zero, stretch, steps, readings):
    shown, x = lsq.explore.Centring(), [(k - zero) * Fraction(stretch) for k in (1, 2, 3)]
    shown.move({shown.zero: zero, shown.stretch: float(stretch)})
    losses = [loss for *_, loss in walk(x, Y, (0, 0), 1 / (3 + np.dot(x, x)), steps)]
    assert losses[-1] < Fraction("10.7") < losses[-2]
    assert readings(shown)["Steps to arrive"] == str(steps)


def test_a_round_bowl_takes_one_step():
    x = (X - 2) * np.sqrt(1.5)
    assert descent.path(x, Y, (0, 0), 1 / 6, 1) == pytest.approx((13 / 3, -1 / np.sqrt(1.5)))
    assert 0 < descent.steps_to_reach(10.7, x, Y) < 1


@pytest.mark.parametrize(("r", "penalty"), [(0, 0), (0.98, 0), (0.98, 2), (0.5, 20)])
def test_ridge_agrees_with_statsmodels_with_a_free_intercept(r, penalty):
    samples = ridge.Samples()
    columns = np.column_stack(samples.columns(r))
    assert np.cov(columns.T, ddof=0) == pytest.approx(np.array([[1, r], [r, 1]]))
    fits = np.transpose(samples.fits(r, (4, -2), penalty))
    for noise, ours in zip(samples.noise.T[:5], fits, strict=False):
        model = sm.OLS(7 + columns @ [4, -2] + noise, sm.add_constant(columns))
        theirs = model.fit_regularized(alpha=np.array([0, 1, 1]) * penalty / 20, L1_wt=0)
        assert ours == pytest.approx(theirs.params[1:])


def test_twin_columns_unsettle_each_coefficient_and_ridge_is_a_bet(readings):
    shown = lsq.explore.NearlyEqual()
    assert [*readings(shown).values()] == ["(2, 1)", "0.24", "0.33"]
    drag(shown, shown.r, 0.98)
    assert [*readings(shown).values()] == ["(2, 1)", "1.12", "0.24"]
    shown, distances = lsq.explore.NearlyEqual(ridge=True), []
    for truth, penalty in product([(2, 1), (4, -2)], [0, 2]):
        shown.move({**dict(zip(shown.truth, truth, strict=True)), shown.penalty: penalty})
        distances.append(readings(shown)["Typical distance"])
    assert distances == ["1.58", "0.67", "1.58", "3.55"]


def test_the_lessons_own_code_finds_lesson_3s_line():
    printed = {
        c: text for c, (_, text) in run(course.notebooks() / "11_a_right_angle.ipynb").items()
    }
    assert "the limit is 0.0601\nrate 0.05: a = 6.33, b = -1.00" in printed["limit-code"]
    assert printed["standardise-code"] == "after one step: a = 6.33, b = -1.00\n"
