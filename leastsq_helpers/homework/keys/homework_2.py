"""Homework 2: cancelling errors."""

import numpy as np

import leastsq_helpers as lsq
from leastsq_helpers.fitting import total_loss
from leastsq_helpers.homework import Choice, Construction, Function, Mistake, Number, exercise
from leastsq_helpers.homework.keys import SEARCHED, draws

X, Y = np.array([1, 2, 3, 4]), np.array([4, 4, 10, 8])
RESIDUALS = Y - (1 + 2 * X)
REVERSED = (
    "The signs are reversed. A residual is observed minus fitted, y − ŷ, so a point above the "
    "line has a positive one. (Legendre's corrections ran the other way.)"
)


@exercise
def four_residuals() -> Number:
    return Number(
        RESIDUALS,
        hint="At x = 1 the fitted value is 1 + 2 × 1 = 3. How far above that is the observed y?",
        takeaway="Positive above the line, negative below it.",
        mistakes=[
            Mistake("sign reversed", REVERSED, -RESIDUALS),
            Mistake(
                "fitted values for residuals",
                "These are the fitted values. Take each away from its observed y.",
                Y - RESIDUALS,
            ),
            Mistake("signs dropped", "A point below the line has a negative one.", abs(RESIDUALS)),
            Mistake(
                "intercept and slope swapped",
                "You used ŷ = 2 + x. In ŷ = 1 + 2x it is the 2 that multiplies x.",
                Y - (2 + X),
            ),
        ],
    )


@exercise
def three_sums() -> Number:
    signed, absolute, squares = (
        RESIDUALS.sum(),
        total_loss(RESIDUALS, "absolute"),
        total_loss(RESIDUALS),
    )
    return Number(
        [signed, absolute, squares],
        hint="Add the residuals as they are; then without their minus signs; then each "
        "one squared.",
        takeaway="Only the signed sum lets one miss make up for another.",
        mistakes=[
            Mistake("sign reversed", REVERSED, [-signed, absolute, squares]),
            Mistake(
                "squared after summing",
                "You squared the signed sum. Square each residual, then add.",
                [signed, absolute, signed**2],
            ),
            Mistake(
                "absolute sum squared",
                "You squared the absolute sum. Square each residual, then add.",
                [signed, absolute, absolute**2],
            ),
            Mistake(
                "negative square",
                "A square is never negative. Python reads `-1**2` as `-(1**2)`: write `(-1) ** 2`.",
                [signed, absolute, RESIDUALS @ abs(RESIDUALS)],
            ),
            Mistake(
                "mean for sum",
                "These are means. Do not divide by the number of points.",
                np.array([signed, absolute, squares]) / len(X),
            ),
        ],
    )


@exercise
def line_residuals() -> Function:
    return Function(
        lambda x, y, a, b: y - (a + b * x),
        examples=[([0, 1, 2], [2, 3, 9], 1, 3)],
        draw=draws.points_and_line,
        hint="With arrays, `a + b * x` is every fitted value at once. Keep it in brackets.",
        takeaway="All three scores are built from these numbers.",
        mistakes=[
            Mistake("sign reversed", REVERSED, lambda x, y, a, b: a + b * x - y),
            Mistake(
                "missing brackets",
                "`y - a + b * x` takes away `a` and then adds `b * x`. Put brackets round the "
                "whole fitted value.",
                lambda x, y, a, b: y - a + b * x,
            ),
            Mistake(
                "x and y swapped",
                "x and y have changed places. The line takes x and gives a fitted value for y.",
                lambda x, y, a, b: x - (a + b * y),
            ),
            Mistake(
                "intercept and slope swapped",
                "Here `a` is the intercept and `b` is the slope, so it is `b` that multiplies x.",
                lambda x, y, a, b: y - (b + a * x),
            ),
            Mistake(
                "one line built in",
                "This is always the line ŷ = 1 + 2x. Use the arguments `a` and `b`.",
                lambda x, y, a, b: y - (1 + 2 * x),
            ),
            Mistake(
                "fitted values for residuals",
                "These are the fitted values. Take them away from y.",
                lambda x, y, a, b: a + b * x,
            ),
        ],
    )


@exercise
def absolute_sum() -> Function:
    return Function(
        lambda residuals: total_loss(residuals, "absolute"),
        examples=[([3, -3],), ([2, -4, 1],), ([2, 0, 2],)],
        draw=lambda rng: (draws.values(rng),),
        starter='''
def absolute_sum(residuals):
    """The sizes of the residuals, added up."""
    return np.abs(np.sum(residuals))''',
        hint="Python works from the innermost brackets outwards. Which step happens first?",
        takeaway="The signs must go before the adding. Afterwards is too late.",
        mistakes=[
            Mistake(
                "absolute value after summing",
                "The result is never negative, yet the residuals still cancel one another.",
                lambda e: abs(e.sum()),
            ),
            Mistake("signs kept", "This is the signed sum. Each sign still has to go.", np.sum),
            Mistake(
                "mean for sum",
                "This is the mean size. Do not divide by the number of residuals.",
                lambda e: abs(e).mean(),
            ),
        ],
    )


@exercise
def balancing_intercept() -> Function:
    return Function(
        lambda x, y, b: lsq.fit(x, y - b * x, degree=0).intercept,
        examples=[([1, 2, 6], [5, 9, 16], 2), ([0, 2], [1, 7], -1)],
        draw=lambda rng: draws.points_and_line(rng)[:3],
        tolerance=SEARCHED,
        hint="The line must pass through the centroid, so ȳ = a + b x̄. Solve that for a.",
        takeaway="There is one for every slope, so a signed sum of zero cannot choose a line.",
        mistakes=[
            Mistake(
                "added for subtracted",
                "From ȳ = a + b x̄, the term b x̄ crosses to the other side with a minus sign.",
                lambda x, y, b: y.mean() + b * x.mean(),
            ),
            Mistake(
                "height at the centroid",
                "ȳ is the line's height at x̄. The intercept is its height at x = 0.",
                lambda x, y, b: y.mean(),
            ),
            Mistake(
                "sum for mean",
                "You used the totals of x and y. The centroid is made of their means.",
                lambda x, y, b: y.sum() - b * x.sum(),
            ),
            Mistake(
                "x and y swapped",
                "x and y have changed places: the slope multiplies x̄.",
                lambda x, y, b: x.mean() - b * y.mean(),
            ),
        ],
    )


@exercise
def dreadful_line() -> Construction:
    def fault(line: np.ndarray) -> Mistake | None:
        residuals = Y - (line[0] + line[1] * X)
        signed, absolute = residuals.sum(), total_loss(residuals, "absolute")
        if abs(signed) > 1e-4:
            return Mistake(
                "misses the centroid",
                f"The signed sum is {signed:g}, so your line misses the centroid. The "
                "intercept comes first, and needs all its digits.",
            )
        if absolute < 100 - 1e-9:
            return Mistake(
                "not bad enough",
                f"The signed sum is zero, but the absolute sum is only {absolute:g}. Tilt it more.",
            )
        return None

    return Construction(
        fault,
        shape=(2,),
        hint="Choose an absurd slope, and let your `balancing_intercept` supply the intercept.",
        takeaway="A perfect signed sum, from a line that nobody would draw.",
    )


@exercise
def perfect_fit() -> Choice:
    return Choice(
        "d",
        hint="For each statement, try to invent two residuals that satisfy it and are not both 0.",
        takeaway="No square is negative, so the only way to total zero is for each to be zero.",
        mistakes=[
            Mistake("signed sum trusted", "Residuals of 50 and −50 have a signed sum of 0.", "a"),
            Mistake(
                "centroid trusted",
                "Your dreadful line passes through the centroid. This is statement (a) in "
                "other words.",
                "b",
            ),
            Mistake(
                "two sums agreeing trusted",
                "They are equal whenever no residual is negative, as for a line far below "
                "every point.",
                "c",
            ),
        ],
    )


def _pipeline() -> tuple[np.ndarray, np.ndarray]:
    table = lsq.load("pipeline")
    return table.lab.to_numpy(float), table.field.to_numpy(float)


@exercise
def pipeline_sums() -> Number:
    lab, field = _pipeline()
    agree, flat = field - lab, field - field.mean()
    sizes = total_loss(agree, "absolute"), total_loss(flat, "absolute")
    return Number(
        [agree.sum(), sizes[0], 0, sizes[1]],
        places=1,
        hint="The first line has a = 0 and b = 1. The second has a = `field.mean()` and b = 0. "
        "Use `line_residuals(lab, field, a, b)` for each.",
        takeaway="The signed sum prefers the flat line, which ignores the laboratory altogether.",
        mistakes=[
            Mistake("sign reversed", REVERSED, [-agree.sum(), sizes[0], 0, sizes[1]]),
            Mistake(
                "absolute value after summing",
                "Your absolute sums let the residuals cancel. Mend `absolute_sum`, and run its "
                "cell again.",
                [agree.sum(), abs(agree.sum()), 0, 0],
            ),
            Mistake(
                "x and y swapped",
                "x is `lab` and y is `field`. You have them the other way round.",
                [-agree.sum(), sizes[0], 0, total_loss(lab - lab.mean(), "absolute")],
            ),
        ],
    )


@exercise
def pipeline_slope() -> Number:
    lab, field = _pipeline()
    slopes = np.arange(16) / 10
    residuals = [lsq.fit(lab, field - b * lab, degree=0).residuals for b in slopes]
    squares = np.array([total_loss(e) for e in residuals])
    return Number(
        slopes[squares.argmin()],
        places=2,
        hint="Loop over `slopes`. For each b, find a with `balancing_intercept`, find the "
        "residuals, and print b beside their sum of squares.",
        takeaway="All sixteen lines tie on the signed sum. The sum of squares picks one.",
        mistakes=[
            Mistake(
                "absolute for squared",
                "This slope has the least absolute sum. The sum of squares chooses differently.",
                slopes[np.argmin([total_loss(e, "absolute") for e in residuals])],
            ),
            Mistake(
                "not one of the sixteen",
                "This is the best slope of all. The question asks for the best of the sixteen.",
                lsq.fit(lab, field).slope,
            ),
            Mistake(
                "score for slope",
                "This is the least sum of squares. Give the slope that achieves it.",
                squares.min(),
            ),
            Mistake(
                "position for slope",
                "This is the winner's position in the list. Look it up in `slopes`.",
                squares.argmin(),
            ),
            Mistake(
                "largest for least",
                "This slope has the largest sum of squares. You want the least.",
                slopes[squares.argmax()],
            ),
        ],
    )
