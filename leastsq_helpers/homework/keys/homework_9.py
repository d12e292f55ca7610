"""Homework 9: when the line misleads."""

from collections.abc import Callable

import numpy as np

import leastsq_helpers as lsq
from leastsq_helpers.homework import Choice, Construction, Function, Mistake, Number, exercise
from leastsq_helpers.homework.keys import SEARCHED, draws

BEFORE = np.array([84, 29, 65, 53, 55, 57, 36, 57, 50, 100, 63, 56, 57, 52, 47, 55, 66, 57, 71, 58])
HOURS = np.array([2, 25, 10, 11, 11, 13, 24, 10, 13, 0, 6, 11, 14, 15, 15, 14, 0, 14, 3, 6])
AFTER = np.array([73, 56, 65, 56, 61, 63, 61, 63, 59, 84, 62, 58, 65, 63, 58, 60, 61, 56, 67, 61])


@exercise
def there_and_back() -> Number:
    r, ratio = 0.6, 15 / 10

    def trip(forward: float, backward: float) -> list[float]:
        """The two predictions, given the slope that is used in each direction."""
        above = forward * (80 - 60)
        return [100 + above, 60 + backward * above]

    return Number(
        trip(r * ratio, r / ratio),
        places=1,
        hint="How many spreads above its mean is 80? The prediction is r times as many spreads "
        "above the other mean. Then do the same again, from maths to reading.",
        takeaway="Each prediction is nearer the mean, in spreads, so the way back does not undo "
        "the way there.",
        mistakes=[
            Mistake(
                "line solved for x",
                "The first is right. For the second you ran the same line backwards, but that "
                "line makes the misses in maths least. Predicting reading takes a line of its own.",
                trip(r * ratio, 1 / (r * ratio)),
            ),
            Mistake(
                "no regression",
                "You expect a child to be just as unusual in one test as in the other. That "
                "would be right only if r were 1.",
                trip(ratio, 1 / ratio),
            ),
            Mistake(
                "r for the slope",
                "r is the slope only when both spreads are equal. Multiply it by the spread of "
                "what you predict, over the spread of what you know.",
                trip(r, r),
            ),
            Mistake(
                "spreads upside down",
                "The spread of what you predict goes on top, and that of what you know below.",
                trip(r / ratio, r * ratio),
            ),
            Mistake(
                "one slope both ways",
                "The first is right. On the way back the two spreads change places.",
                trip(r * ratio, r * ratio),
            ),
            Mistake(
                "r used only once",
                "The first is right. The way back needs r as well, since the maths score says no "
                "more about reading than reading said about it.",
                trip(r * ratio, 1 / ratio),
            ),
            Mistake(
                "R² for r",
                "The slope takes r itself, not its square.",
                trip(r**2 * ratio, r**2 / ratio),
            ),
            Mistake(
                "left in standard units",
                "These are right in standard units. Turn them back into marks.",
                [r * 2, r * r * 2],
            ),
            Mistake(
                "slopes for predictions",
                "These are the two slopes. Use each to predict, starting from the means.",
                [r * ratio, r / ratio],
            ),
        ],
    )


@exercise
def worst_junctions() -> Choice:
    return Choice(
        "c",
        hint="A bad year is partly a bad junction and partly bad luck. Who has the bad luck this "
        "year?",
        takeaway="The extremes of one year drift inwards, and others take their places. The "
        "spread need not shrink.",
        mistakes=[
            Mistake(
                "regression taken for a force",
                "Nothing is pulling the junctions together. Run the years backwards, and the same "
                "argument would show that they are growing apart.",
                "a",
            ),
            Mistake(
                "regression thought to run one way",
                "These 20 were picked for this year's bad luck. Had they any reason to be as "
                "unlucky last year? Think of the parents of Galton's tallest children.",
                "b",
            ),
            Mistake(
                "luck thought to even out",
                "Bad luck is not repaid with good. Each year's luck is new, and these junctions "
                "are still more dangerous than most.",
                "d",
            ),
        ],
    )


@exercise
def far_slip() -> Number:
    x, slip = np.array([1, 2, 3, 4, 10]), 50
    leverage = lsq.fit(x, x).leverage[-1]

    def report(share: float) -> list[float]:
        return [share, slip * (1 - share)]

    squares = (x - x.mean()) ** 2
    return Number(
        report(leverage),
        places=2,
        hint="The mean of all five x is 4. If a point is lifted by 1, the line at that point "
        "rises by its leverage. How much of the 50 does the line follow, and how much is left?",
        takeaway="A point with high leverage takes the line with it, and so hides its own error.",
        mistakes=[
            Mistake(
                "line's rise for the residual",
                "The leverage is right. The second number is how far the line rises there. The "
                "residual is the part of the slip that the line does not follow.",
                [leverage, slip * leverage],
            ),
            Mistake(
                "line thought to stay put",
                "The leverage is right. The residual would be the whole slip only if the line "
                "stayed where it was, but it is fitted to the wrong value too.",
                [leverage, slip],
            ),
            Mistake(
                "1/n left out",
                "A lifted point raises the whole line, besides tilting it. Add 1/n.",
                report(leverage - 1 / len(x)),
            ),
            Mistake(
                "mean not subtracted",
                "Leverage depends on how far x is from the mean of x, not from 0.",
                report(1 / len(x) + x[-1] ** 2 / np.sum(x**2)),
            ),
            Mistake(
                "distance not squared",
                "The point's distance from the mean is squared, like those in the sum below it.",
                report(1 / len(x) + np.sqrt(squares[-1]) / squares.sum()),
            ),
            Mistake(
                "sign reversed",
                "The leverage is right. A residual is observed minus fitted, and this point is "
                "above the line.",
                [leverage, slip * (leverage - 1)],
            ),
        ],
    )


@exercise
def slope_shifts() -> Function:
    def slope(x: np.ndarray, y: np.ndarray) -> float:
        return lsq.fit(x, y).slope

    def without_each(x: np.ndarray, y: np.ndarray, measure: Callable = slope) -> np.ndarray:
        return np.array([measure(np.delete(x, i), np.delete(y, i)) for i in range(len(x))])

    def shifts(x: np.ndarray, y: np.ndarray, measure: Callable = slope) -> np.ndarray:
        return without_each(x, y, measure) - measure(x, y)

    def draw(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        n = int(rng.integers(5, 11))
        return draws.values(rng, n), draws.values(rng, n)

    return Function(
        shifts,
        examples=[([0, 1, 2], [0, 1, 6])],
        draw=draw,
        tolerance=SEARCHED,
        hint="Fit all the points once. Then, for each i in `range(len(x))`, fit "
        "`np.delete(x, i)` and `np.delete(y, i)`, subtract the first slope, and add it to a list.",
        takeaway="This is influence, measured one point at a time.",
        mistakes=[
            Mistake(
                "slopes for shifts",
                "These are the slopes without each point. Subtract the slope of all the points.",
                without_each,
            ),
            Mistake(
                "sign reversed",
                "Subtract the other way: the slope without the point, minus the slope with it.",
                lambda x, y: -shifts(x, y),
            ),
            Mistake(
                "signs lost",
                "The sizes are right. Keep the signs, which say which way the slope moves.",
                lambda x, y: np.abs(shifts(x, y)),
            ),
            Mistake(
                "x and y swapped",
                "These slopes predict x from y. `lsq.fit` takes x first.",
                lambda x, y: shifts(y, x),
            ),
            Mistake(
                "intercept for slope",
                "These are the shifts in the intercept. Ask each fit for its `.slope`.",
                lambda x, y: shifts(x, y, lambda x, y: lsq.fit(x, y).intercept),
            ),
            Mistake(
                "dropped by value",
                "Two points here share an x, and you drop both at once. Drop a point by its "
                "place in the array, not by its value.",
                lambda x, y: [slope(x[x != one], y[x != one]) - slope(x, y) for one in x],
            ),
            Mistake(
                "nothing left out",
                "Every shift is 0, so each fit still has all the points. `np.delete` gives back "
                "a shorter copy and leaves the array as it was: fit the copies.",
                lambda x, y: np.zeros(len(x)),
            ),
            Mistake(
                "first point only",
                "This is the first point's shift alone. Is your `return` inside the loop?",
                lambda x, y: shifts(x, y)[0],
            ),
        ],
    )


@exercise
def hidden_pair() -> Construction:
    def fault(pair: np.ndarray) -> Mistake | None:
        points = np.vstack([[[n, n] for n in range(1, 6)], pair])
        slope = lsq.fit(*points.T).slope
        if slope > -1e-9:
            return Mistake(
                "still rising",
                f"With your two points the slope is {round(slope, 6) + 0:.3g}, and it must be "
                "below 0. A point tilts the line most when it is far from the others in x.",
            )
        others = np.array([lsq.fit(*np.delete(points, i, axis=0).T).slope for i in range(7)])
        worst = np.abs(others - slope).argmax()
        if abs(others[worst] - slope) < 0.1:
            return None
        advice = (
            "The first five points still have too much say. Move your pair further out in x."
            if worst < 5
            else "Either of your points must be able to hold the line in place alone."
        )
        return Mistake(
            "one point shows",
            f"The slope is {slope:.3f}, but without ({points[worst, 0]:g}, {points[worst, 1]:g}) "
            f"it is {others[worst]:.3f}. {advice}",
        )

    return Construction(
        fault,
        shape=(2, 2),
        hint="Find one point that captures the line alone: try further and further to the right. "
        "Where could the second stand, so that neither is missed?",
        takeaway="Leaving out one point at a time cannot find points that cover for each other. "
        "A plot can.",
    )


@exercise
def forecast_miss() -> Function:
    def miss(fitted_to: Callable, judged_on: Callable) -> Callable:
        """Each argument picks out some of the points, given x and `last`."""

        def typical(x: np.ndarray, y: np.ndarray, last: float, degree: int) -> float:
            training, test = fitted_to(x, last), judged_on(x, last)
            curve = lsq.fit(x[training], y[training], degree=degree)
            return np.sqrt(np.mean((y[test] - curve.predict(x[test])) ** 2))

        return typical

    def everything(x: np.ndarray, last: float) -> np.ndarray:
        return np.full(len(x), True)

    def draw(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray, float, int]:
        x = rng.choice(np.arange(-10, 21), int(rng.integers(10, 15)), replace=False) / 2
        last = rng.choice(np.sort(x)[4:-4])
        return x, draws.values(rng, len(x)), last, int(rng.integers(1, 4))

    earlier, later = np.less_equal, np.greater
    return Function(
        miss(earlier, later),
        examples=[([0, 1, 2, 3, 4], [1, 3, 5, 8, 2], 2, 1)],
        draw=draw,
        starter='''
def forecast_miss(x, y, last, degree):
    """The typical miss of a forecast made at x = last, over all the points after that."""
    later = x > last
    curve = lsq.fit(x, y, degree=degree)
    misses = y[later] - curve.predict(x[later])
    return np.sqrt(np.mean(misses**2))''',
        hint="Which points could a forecaster have had at x = last? `~later` is True wherever "
        "`later` is False.",
        takeaway="A forecast is tested only by points that had no say in the fit.",
        mistakes=[
            Mistake(
                "fitted to the test points too",
                "Your curve has already seen the points that it is supposed to forecast. They are "
                "those after `last`, whatever `last` may be.",
                miss(everything, later),
            ),
            Mistake(
                "fitted to the test points alone",
                "Now the curve is fitted to the very points that it should forecast. Fit it to "
                "the others.",
                miss(later, later),
            ),
            Mistake(
                "judged on the training points",
                "The fit is right, but you measure its misses on the points that it was fitted "
                "to. Measure them on the later ones.",
                miss(earlier, earlier),
            ),
            Mistake(
                "judged on all the points",
                "The fit is right. Measure its misses on the later points alone.",
                miss(earlier, everything),
            ),
            Mistake(
                "last point left out",
                "The point at x = last is known to the forecaster, so it belongs in the fit.",
                miss(np.less, later),
            ),
            Mistake(
                "last point taken for a forecast",
                "The point at x = last is known to the forecaster. Fit it, and do not forecast it.",
                miss(np.less, np.greater_equal),
            ),
            Mistake(
                "degree ignored",
                "You fit a straight line whatever the degree. Pass `degree=degree` to the fit.",
                lambda x, y, last, degree: miss(earlier, later)(x, y, last, 1),
            ),
        ],
    )


@exercise
def rent_table() -> Number:
    coef, stderr, flat = np.array([310, 9, -21]), np.array([62, 0.75, 8.4]), np.array([1, 50, 4])
    df = 27
    n, rent, t = df + len(coef), coef @ flat, coef[2] / stderr[2]
    return Number(
        [n, rent, t],
        places=2,
        hint="The degrees of freedom are the points less the coefficients. The column Estimate "
        "holds the coefficients. In the other two rows, how is t made from the numbers before it?",
        takeaway="Every program prints the same few things: a coefficient, its standard error, "
        "their ratio t, and a p-value.",
        mistakes=[
            Mistake(
                "degrees of freedom for n",
                "27 is what is left after each coefficient has used up one. Add them back.",
                [df, rent, t],
            ),
            *(
                Mistake(
                    "coefficients miscounted",
                    "Look again at the number of flats. Each row of the table is a coefficient, "
                    "the intercept too, and each uses up one degree of freedom.",
                    [count, rent, t],
                )
                for count in (df + 1, df + 2)
            ),
            Mistake(
                "intercept left out",
                "The rent lacks the intercept, which is the first row's estimate.",
                [n, rent - coef[0], t],
            ),
            Mistake(
                "distance left out",
                "The rent needs every row: add the distance times its coefficient.",
                [n, coef[:2] @ flat[:2], t],
            ),
            Mistake(
                "coefficient's sign lost",
                "The coefficient of distance is negative, so distance lowers the predicted rent.",
                [n, np.abs(coef) @ flat, t],
            ),
            Mistake("t's sign lost", "t has the sign of its coefficient.", [n, rent, -t]),
            Mistake(
                "t upside down",
                "t counts how many standard errors the coefficient is from 0, so the standard "
                "error is the divisor.",
                [n, rent, 1 / t],
            ),
            Mistake(
                "residual standard error used",
                "The residual standard error is the spread of the flats about the fit. For t, "
                "use the standard error in the coefficient's own row.",
                [n, rent, coef[2] / 60],
            ),
        ],
    )


@exercise
def tutoring_slopes() -> Number:
    alone = lsq.fit(HOURS, AFTER).slope
    intercept, of_hours, of_before = lsq.fit(np.column_stack([HOURS, BEFORE]), AFTER).coef
    return Number(
        [alone, of_hours],
        places=2,
        hint='For the second, hand `lsq.fit` both columns at once: `pupils[["hours", "before"]]`. '
        "Its `.coef` starts with the intercept.",
        takeaway="The sign changes. A slope depends on what else is held equal.",
        mistakes=[
            *(
                Mistake(
                    "another coefficient",
                    f"The first is right. The second is {what}. `.coef` holds the intercept, and "
                    "then one number for each column, in your order.",
                    [alone, value],
                )
                for what, value in (("the intercept", intercept), ("that of `before`", of_before))
            ),
            Mistake(
                "columns fitted one at a time",
                "The first is right. The second is the slope on `before` alone. To adjust, put "
                "both columns into one fit.",
                [alone, lsq.fit(BEFORE, AFTER).slope],
            ),
            Mistake(
                "only y adjusted",
                "The first is right. For the second you took `before` out of the marks, but left "
                "it in the hours. Put both columns into one fit.",
                [alone, lsq.fit(HOURS, lsq.fit(BEFORE, AFTER).residuals).slope],
            ),
            Mistake(
                "subtracted for adjusted",
                "The first is right. Subtracting `before` is not adjusting for it. Give it to the "
                "fit as a second column.",
                [alone, lsq.fit(HOURS, AFTER - BEFORE).slope],
            ),
            Mistake(
                "x and y swapped",
                "The second is right. The first predicts the hours from the marks: `lsq.fit` "
                "takes x first.",
                [lsq.fit(AFTER, HOURS).slope, of_hours],
            ),
            Mistake(
                "both from one fit",
                "These are the two slopes of the second fit. Begin with a fit to `hours` alone.",
                [of_hours, of_before],
            ),
        ],
    )


@exercise
def useless_tutor() -> Number:
    claimed = lsq.fit(HOURS, AFTER - BEFORE).slope
    untutored = 60 + 0.6 * (BEFORE - 60)
    return Number(
        [claimed, lsq.fit(HOURS, untutored - BEFORE).slope],
        places=2,
        hint="Make a new column of marks from the formula. Subtract `pupils.before` from it, as "
        "you did from the real ones, and fit those gains to `pupils.hours`.",
        takeaway="Tutoring that does nothing at all still seems to bring gains, since it went to "
        "those who had most room to drift back to the mean.",
        mistakes=[
            Mistake(
                "gain reversed",
                "A gain is the later mark minus the earlier one.",
                [-claimed, lsq.fit(HOURS, BEFORE - untutored).slope],
            ),
            Mistake(
                "marks for gains",
                "The first is right. For the second, subtract `before` from the new marks too.",
                [claimed, lsq.fit(HOURS, untutored).slope],
            ),
            Mistake(
                "no effect taken for no slope",
                "The first is right. The hours play no part in the formula, but they are tied to "
                "`before`, which does. Fit the gains to the hours alone, and see.",
                [claimed, 0],
            ),
            Mistake(
                "fitted to the earlier marks",
                "The first is right. For the second, too, x is the hours.",
                [claimed, 0.6 - 1],
            ),
            Mistake(
                "real marks less new ones",
                "The first is right. For the second, the new marks take the place of `after`, "
                "and `before` is still what you subtract.",
                [claimed, lsq.fit(HOURS, AFTER - untutored).slope],
            ),
            Mistake(
                "x and y swapped",
                "These predict the hours from the gains. `lsq.fit` takes x first.",
                [lsq.fit(marks - BEFORE, HOURS).slope for marks in (AFTER, untutored)],
            ),
        ],
    )
