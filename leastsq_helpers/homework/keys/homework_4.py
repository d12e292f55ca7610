"""Homework 4: the least-squares line."""

import numpy as np

import leastsq_helpers as lsq
from leastsq_helpers.fitting import total_loss
from leastsq_helpers.homework import Choice, Construction, Function, Mistake, Number, exercise
from leastsq_helpers.homework.keys import SEARCHED, draws
from leastsq_helpers.studies import association


def _through_centroid(x: np.ndarray, y: np.ndarray, b: float) -> list[float]:
    return [y.mean() - b * x.mean(), b]


def _variation(values: np.ndarray) -> float:
    return total_loss(values - values.mean())


LINE_MISTAKES = [
    Mistake(
        "intercept and slope swapped",
        "The right two numbers in the wrong order. Give the intercept a first.",
        lambda x, y: lsq.fit(x, y).coef[::-1],
    ),
    Mistake(
        "x and y swapped",
        "This is the line for predicting x from y. The slope's denominator is Σ(x − x̄)².",
        lambda x, y: lsq.fit(y, x).coef,
    ),
    Mistake(
        "divided by the variation in y",
        "You divided by Σ(y − ȳ)². The slope's denominator is Σ(x − x̄)².",
        lambda x, y: _through_centroid(x, y, lsq.fit(y, x).slope),
    ),
    Mistake(
        "means not subtracted",
        "Your slope is Σxy / Σx². Measure x and y from their means before multiplying.",
        lambda x, y: _through_centroid(x, y, lsq.fit(x, y, intercept=False).slope),
    ),
    Mistake(
        "added for subtracted",
        "The slope is right. For the intercept, subtract b x̄ from ȳ.",
        lambda x, y: _through_centroid(-x, y, lsq.fit(x, y).slope),
    ),
]


@exercise
def line_by_hand() -> Number:
    x, y = np.array([0, 2, 4, 6]), np.array([1, 5, 4, 10])
    return Number(
        lsq.fit(x, y).coef,
        places=3,
        hint="The centroid is (3, 5). Make a table with the columns x − x̄, y − ȳ, their product, "
        "and (x − x̄)². Add up the last two.",
        takeaway="No searching was needed: two sums give the bottom of the bowl.",
        mistakes=[Mistake(each.name, each.advice, each.answer(x, y)) for each in LINE_MISTAKES],
    )


@exercise
def least_squares_line() -> Function:
    return Function(
        lambda x, y: lsq.fit(x, y).coef,
        examples=[([1, 2, 3], [8, 1, 6]), ([0, 2], [1, 5])],
        draw=draws.points,
        tolerance=SEARCHED,
        forbidden=["leastsq_helpers.fit"],
        hint="Start with `dx = x - x.mean()` and `dy = y - y.mean()`. End with `return a, b`.",
        takeaway="Two formulas give the least-squares line, however many points there are.",
        mistakes=LINE_MISTAKES,
    )


@exercise
def correlation() -> Function:
    return Function(
        association.correlation,
        examples=[([1, 2, 3], [2, 4, 6]), ([1, 2, 3], [6, 2, 4])],
        draw=draws.points,
        starter='''
def correlation(x, y):
    """The correlation r between x and y."""
    dx = x - np.mean(x)
    dy = y - np.mean(y)
    return np.sum(dx * dy) / (np.sum(dx**2) * np.sum(dy**2))''',
        hint="If x and y are in metres, the top is in m² and the bottom in m⁴. But r has no units.",
        takeaway="The units now cancel, so r lies between −1 and 1 whatever was measured.",
        mistakes=[
            Mistake(
                "square root missing",
                "Points exactly on a rising line must give 1. Your denominator is the wrong size: "
                "compare its units with those of the top.",
                lambda x, y: association.correlation(x, y) / np.sqrt(_variation(x) * _variation(y)),
            ),
            Mistake(
                "slope for correlation",
                "This is the slope. The correlation treats x and y alike.",
                lambda x, y: lsq.fit(x, y).slope,
            ),
            Mistake(
                "R² for r",
                "This is r², which loses the sign.",
                lambda x, y: association.correlation(x, y) ** 2,
            ),
            Mistake(
                "sign lost",
                "The size is right, but a falling line needs a negative r.",
                lambda x, y: abs(association.correlation(x, y)),
            ),
        ],
    )


@exercise
def percent_left() -> Number:
    r = 0.8
    return Number(
        100 * (1 - r**2),
        places=3,
        hint="R² = r² is the share of the flat line's sum of squares that the slope removes.",
        takeaway="Even a correlation of 0.8 leaves more than a third of the sum of squares.",
        mistakes=[
            Mistake("fraction for percentage", "This is a fraction. Multiply by 100.", 1 - r**2),
            Mistake("removed for left", "This is the share removed. What is left?", 100 * r**2),
            Mistake(
                "removed, as a fraction",
                "This is R², the share removed. What percentage is left?",
                r**2,
            ),
            Mistake("r as a percentage", "This is r. Square it, and ask what is left.", 100 * r),
            Mistake("r for R²", "The share removed is r², not r.", 100 * (1 - r)),
            Mistake(
                "squared after subtracting",
                "This is (1 − r)². Square r first, and then subtract.",
                100 * (1 - r) ** 2,
            ),
        ],
    )


@exercise
def curved_points() -> Construction:
    def fault(y: np.ndarray) -> Mistake | None:
        x = np.arange(1.0, 6.0)
        if not (np.diff(y, 2) > 1e-9).all():
            steps = ", ".join(f"{step:g}" for step in np.diff(y))
            return Mistake("not curved", f"Your steps are {steps}. Each must exceed the last.")
        if (r := association.correlation(x, y)) < 0.99:
            return Mistake(
                "correlation too low",
                f"They curve, but r is {r:.4f}. Make the climb steeper, or the bend gentler.",
            )
        return None

    return Construction(
        fault,
        shape=(5,),
        hint="Start at 0 and climb by steps that are large and nearly equal, such as 10, 11, ...",
        takeaway="r is nearly 1 and the line is still the wrong shape. Its residuals "
        "would tell you.",
    )


@exercise
def new_units() -> Choice:
    return Choice(
        "a",
        hint="The slope is in kilograms for each unit of height. Is one metre worth more "
        "kilograms than one centimetre, or fewer?",
        takeaway="The slope has units and r has none, so a steep line need not be a close one.",
        mistakes=[
            Mistake(
                "slope scaled the wrong way",
                "The x values shrink, but the slope is the rise for one unit of x, and a metre is "
                "a much longer step than a centimetre.",
                "b",
            ),
            Mistake(
                "r thought to have units",
                "r can never exceed 1. Relabelling an axis brings no point closer to the line.",
                "c",
            ),
            Mistake(
                "slope thought to have no units",
                "The picture is the same, but the number is not: kg per cm becomes kg per m.",
                "d",
            ),
        ],
    )


def _heights() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    table = lsq.load("galton")
    sons = (table.sex == "male").to_numpy()
    return table.midparent_inches.to_numpy(), table.child_inches.to_numpy(), sons


@exercise
def height_fit() -> Number:
    parents, child, _ = _heights()
    line = lsq.fit(parents, child)
    return Number(
        [line.slope, line.r_squared],
        places=2,
        hint="Use your own `least_squares_line` and `correlation`, or ask "
        "`lsq.fit(parents, child)` "
        "for `.slope` and `.r_squared`.",
        takeaway="The slope is clear, yet the line removes only a tenth of the sum of squares.",
        mistakes=[
            Mistake(
                "x and y swapped",
                "This slope predicts the parents from the child. R² is the same either way, but "
                "the slope is not.",
                [lsq.fit(child, parents).slope, line.r_squared],
            ),
            Mistake(
                "r for R²",
                "The second is r. Square it.",
                [line.slope, association.correlation(parents, child)],
            ),
            Mistake(
                "coefficients given",
                "This is the line itself. Give its slope, and then R².",
                line.coef,
            ),
            Mistake(
                "percentage for fraction",
                "Give R² as a fraction between 0 and 1.",
                [line.slope, 100 * line.r_squared],
            ),
            Mistake(
                "intercept for slope",
                "The first number is the intercept. Give the slope.",
                [line.intercept, line.r_squared],
            ),
        ],
    )


@exercise
def mean_residuals() -> Number:
    parents, child, sons = _heights()
    line = lsq.fit(parents, child)
    residuals, (a, b) = line.residuals, line.coef.round(2)
    rough = child - (a + b * parents)
    right = np.array([residuals[sons].mean(), residuals[~sons].mean()])
    return Number(
        right,
        places=1,
        hint="`residuals[is_son]` keeps the sons' residuals, and `residuals[~is_son]` the rest.",
        takeaway="The residuals average zero overall, and still hold a five-inch pattern.",
        mistakes=[
            Mistake("sign reversed", "A residual is observed minus fitted, y − ŷ.", -right),
            Mistake(
                "sum for mean",
                "These are the sums of the residuals. Give their means.",
                [residuals[sons].sum(), residuals[~sons].sum()],
            ),
            Mistake(
                "rounded line",
                "The slope multiplies heights near 70, so its rounding shows. Use all its digits.",
                [rough[sons].mean(), rough[~sons].mean()],
            ),
            Mistake(
                "heights for residuals",
                "These are the mean heights. Take the fitted values away first.",
                [child[sons].mean(), child[~sons].mean()],
            ),
            Mistake(
                "a line for each group",
                "Residuals always average zero about their own line. Fit one line to everyone, "
                "and then split its residuals.",
                [0, 0],
            ),
        ],
    )
