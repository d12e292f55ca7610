"""Homework 3: absolute loss against squared loss."""

import numpy as np

import leastsq_helpers as lsq
from leastsq_helpers.fitting import total_loss
from leastsq_helpers.homework import Choice, Construction, Function, Mistake, Number, exercise
from leastsq_helpers.homework.keys import draws

LOSSES = ("absolute", "squared")


@exercise
def four_losses() -> Number:
    p, q = np.array([0, 0, 0, 5]), np.array([2, -2, 1, -1])
    right = np.array([total_loss(e, loss) for loss in LOSSES for e in (p, q)])
    return Number(
        right,
        hint="For absolute loss, drop the signs and add. For squared loss, square each and add.",
        takeaway="Absolute loss prefers P and squared loss prefers Q. 'Best' depends on the loss.",
        mistakes=[
            Mistake(
                "grouped by line",
                "The right four numbers, in another order. Give both absolute losses first.",
                right[[0, 2, 1, 3]],
            ),
            Mistake(
                "squared after summing",
                "You squared each absolute loss. Square each residual, and then add.",
                [*right[:2], *right[:2] ** 2],
            ),
            Mistake(
                "signs kept",
                "Q's residuals have cancelled. Drop their signs before you add.",
                [right[0], q.sum(), *right[2:]],
            ),
            Mistake("mean for sum", "These losses are sums. Do not divide by 4.", right / 4),
        ],
    )


@exercise
def best_waits() -> Number:
    waits = [6, 2, 34, 3, 5]
    median, mean = (lsq.fit(range(5), waits, degree=0, loss=loss).intercept for loss in LOSSES)
    return Number(
        [median, mean],
        places=3,
        hint="One loss is least at the mean and the other at the median. Which is which?",
        takeaway="One long wait drags the mean above four of the five. The median stays put.",
        mistakes=[
            Mistake(
                "losses for numbers",
                "These are the two least losses. Give the two waiting times at which they occur.",
                [
                    total_loss(np.subtract(waits, at), loss)
                    for at, loss in zip((median, mean), LOSSES, strict=True)
                ],
            ),
            Mistake(
                "median and mean swapped",
                "The other way round. It is squared loss that a far-off value pulls hard.",
                [mean, median],
            ),
            Mistake(
                "median without sorting",
                "34 is in the middle as written. Put the waits in order before taking the middle.",
                [waits[2], mean],
            ),
        ],
    )


@exercise
def line_loss() -> Function:
    def right(x: np.ndarray, y: np.ndarray, a: float, b: float, power: int) -> float:
        return total_loss(y - (a + b * x), LOSSES[power - 1])

    return Function(
        right,
        examples=[
            *(([0, 1, 2], [3, 1, 8], 1, 3, power) for power in (1, 2)),
            ([0, 1], [0, 1.125], 0, 1, 2),
        ],
        draw=lambda rng: (*draws.points_and_line(rng), rng.integers(1, 3)),
        hint="Four steps, in this order: residuals, `np.abs`, `** power`, `np.sum`.",
        takeaway="The two losses differ in one number: the power.",
        mistakes=[
            Mistake(
                "signs kept",
                "With power 1 your residuals cancel. Take their sizes before raising them.",
                lambda x, y, a, b, power: np.sum((y - a - b * x) ** power),
            ),
            Mistake(
                "squared after summing",
                "You raised the total to the power. Raise each size, and then add.",
                lambda x, y, a, b, power: right(x, y, a, b, 1) ** power,
            ),
            Mistake(
                "mean for sum",
                "This is the loss for each point, on average. Add up, and do not divide.",
                lambda x, *rest: right(x, *rest) / len(x),
            ),
            Mistake(
                "x and y swapped",
                "x and y have changed places. A residual is y minus the line's height at x.",
                lambda x, y, *rest: right(y, x, *rest),
            ),
            Mistake(
                "missing brackets",
                "`y - a + b * x` adds `b * x`. Put brackets round the whole fitted value.",
                lambda x, y, a, b, power: right(x, y, a, -b, power),
            ),
        ],
    )


@exercise
def middle_value() -> Function:
    return Function(
        np.median,
        examples=[([9, 1, 4],), ([6, 2, 34, 3, 5],), ([2, 9, 2, 5, 2],)],
        draw=lambda rng: (draws.values(rng, rng.choice([3, 5, 7, 9, 11, 13])),),
        forbidden=["numpy.median", "numpy.nanmedian", "pandas.median", "statistics.median"],
        starter='''
def middle_value(values):
    """The median of an odd number of values."""
    middle = len(values) // 2
    return values[middle]''',
        hint="Try it on `[1, 4, 9]` and on `[9, 1, 4]`. Should the order they arrive in matter?",
        takeaway="The median goes by order, so one wild value can move it only to its neighbour.",
        mistakes=[
            Mistake(
                "median without sorting",
                "This is the value in the middle position, which need not be the middle in size.",
                lambda values: values[len(values) // 2],
            ),
            Mistake(
                "rounded half-way",
                "`round` takes 1.5 up to 2, which is past the middle of three. Use `// 2`.",
                lambda values: np.sort(values)[round(len(values) / 2)],
            ),
            Mistake("mean for median", "This is the mean. The median is a middle value.", np.mean),
            Mistake(
                "one place too far",
                "You are one place past the middle. Python counts positions from 0.",
                lambda values: np.sort(values)[len(values) // 2 + 1],
            ),
            Mistake(
                "repeats dropped",
                "A value that occurs twice must count twice. `set` and `np.unique` keep only one.",
                lambda values: np.unique(values)[len(np.unique(values)) // 2],
            ),
        ],
    )


@exercise
def tied_lines() -> Construction:
    x, y = np.array([0, 0, 4, 4]), np.array([0, 2, 1, 5])

    def fault(lines: np.ndarray) -> Mistake | None:
        least = lsq.fit(x, y, loss="absolute").total_loss
        for which, (a, b) in zip(("first", "second"), lines, strict=True):
            loss = total_loss(y - (a + b * x), "absolute")
            if loss > least + 1e-6:
                advice = f"Your {which} line has absolute loss {loss:g}, and {least:g} is possible."
                return Mistake(
                    "not a best line", f"{advice} Each line is read as intercept, slope."
                )
        if np.allclose(*lines):
            return Mistake("same line twice", "That is a best line. Now find a different one.")
        return None

    return Construction(
        fault,
        shape=(2, 2),
        hint="Look only at the two points with x = 0. Slide the line up between them: what happens "
        "to the sum of their two distances?",
        takeaway="Any line through both gaps ties. Squared loss would choose the middle of each.",
    )


@exercise
def wild_point() -> Construction:
    def fault(height: np.ndarray) -> Mistake | None:
        slope = lsq.fit([1, 2, 3, 4, 5], [1, 2, 3, 4, float(height)]).slope
        if slope < -1e-9:
            return None
        if height > 5:
            return Mistake("pulled upwards", f"That steepens it, to {slope:.3g}. Go the other way.")
        return Mistake(
            "not far enough", f"The slope is {slope:z.2f}, not yet negative. Go further."
        )

    return Construction(
        fault,
        shape=(),
        hint="Try `lsq.fit([1, 2, 3, 4, 5], [1, 2, 3, 4, 2]).slope`, then change the last number.",
        takeaway='One point has outvoted four. Try the same points with `loss="absolute"`.',
    )


@exercise
def further_out() -> Choice:
    return Choice(
        "b",
        hint="Think of one column of numbers. If the largest grows, what happens to the mean? "
        "And to the median?",
        takeaway="The absolute-loss line heeds only that the point is above it, not how far above.",
        mistakes=[
            Mistake(
                "loss confused with line",
                "Both losses grow, but a line moves only if moving now pays. Under one of the "
                "losses, edging towards this point saves just what it saved before.",
                "a",
            ),
            Mistake(
                "losses swapped",
                "Squaring makes a far-off point count for more, not less.",
                "c",
            ),
            Mistake(
                "outlier thought ignored",
                "Neither loss leaves a point out. Look at what your wild point did to the slope.",
                "d",
            ),
        ],
    )


def _hubble_slopes(factor: int) -> np.ndarray:
    """Under each loss, with the last velocity multiplied by `factor`."""
    table = lsq.load("hubble")
    velocity = table.velocity_km_s.to_numpy(float, copy=True)
    velocity[-1] *= factor
    return np.array([lsq.fit(table.distance_mpc, velocity, loss=loss).slope for loss in LOSSES])


@exercise
def hubble_slopes() -> Number:
    table = lsq.load("hubble")
    x, y = table.distance_mpc, table.velocity_km_s
    return Number(
        _hubble_slopes(1),
        places=0,
        hint='`lsq.fit(distance, velocity, loss="absolute").slope` is the first of the two.',
        takeaway="For these galaxies, the choice of loss hardly matters.",
        mistakes=[
            Mistake(
                "x and y swapped",
                "These are tiny because x and y are swapped. `lsq.fit` takes the distances first.",
                [lsq.fit(y, x, loss=loss).slope for loss in LOSSES],
            ),
            Mistake(
                "intercept for slope",
                "These are the intercepts. Ask each fit for its `.slope`.",
                [lsq.fit(x, y, loss=loss).intercept for loss in LOSSES],
            ),
            Mistake(
                "one loss twice",
                'Both are for squared loss. Give the first fit `loss="absolute"`.',
                [lsq.fit(x, y).slope] * 2,
            ),
            Mistake(
                "mistyped table used",
                "These come from `mistyped`. Use `velocity` for now.",
                _hubble_slopes(10),
            ),
        ],
    )


@exercise
def slip_changes() -> Number:
    before, after = _hubble_slopes(1), _hubble_slopes(10)
    change = (after - before) / before
    return Number(
        np.round(100 * change, 6),
        places=0,
        hint="Fit `mistyped` under each loss. A percentage change is 100 × (new − old) / old.",
        takeaway="One stray zero more than triples one slope, and leaves the other where it was.",
        mistakes=[
            Mistake("fraction for percentage", "These are fractions. Multiply by 100.", change),
            Mistake(
                "ratio for change",
                "This is the new slope as a percentage of the old. No change should give 0.",
                100 * after / before,
            ),
            Mistake(
                "divided by the new value",
                "Divide the change by the slope before the slip, not the one after.",
                100 * (after - before) / after,
            ),
            Mistake(
                "difference for percentage",
                "These are the changes themselves. Give each as a percentage of the old slope.",
                after - before,
            ),
        ],
    )
