"""Homework 6: weighted fits."""

import numpy as np

import leastsq_helpers as lsq
from leastsq_helpers.fitting import Fit, total_loss
from leastsq_helpers.homework import Choice, Construction, Function, Mistake, Number, exercise
from leastsq_helpers.homework.keys import SEARCHED, draws

MASSES, SIGMA = np.array([10, 16, 7]), np.array([1, 2, 0.5])
LOAD = np.arange(1, 11)
LENGTH = np.array([32.5, 35.0, 37.6, 40.0, 42.4, 45.1, 50.1, 51.9, 51.1, 52.5])
LENGTH_SIGMA = np.array([0.2] * 6 + [2.0] * 4)
NOT_SQUARED = "You weighted by 1/σ. A weight is 1/σ²: twice the spread earns a quarter of the say."
UPSIDE_DOWN = "This gives the noisiest measurement the most say. A weight is 1/σ²."
AS_WEIGHTS = "`weights=length_sigma` gives the ruler the most say. Use `sigma=`."
AS_IT_IS = "`sigma=` takes each σ as it is, and works out the weights for you."
SWAPPED = "x and y have changed places. `lsq.fit` takes x first, and here x is `load`."


@exercise
def three_weights() -> Number:
    return Number(
        1 / SIGMA**2,
        places=3,
        hint="Square each σ, then divide 1 by the result. A σ below 1 gives a weight above 1.",
        takeaway="The best balance is four times as precise as the worst, and counts 16 "
        "times over.",
        mistakes=[
            Mistake("1/σ for 1/σ²", NOT_SQUARED, 1 / SIGMA),
            Mistake("σ² for 1/σ²", UPSIDE_DOWN, SIGMA**2),
            Mistake("σ for 1/σ²", UPSIDE_DOWN, SIGMA),
            Mistake(
                "rescaled",
                "These are in the right proportions, and would give the right mean. Here, give "
                "1/σ² itself.",
                SIGMA**-2 / np.sum(SIGMA**-2),
            ),
            Mistake(
                "rescaled to whole numbers",
                "These are in the right proportions, like Ana's and Ben's. Here, give 1/σ² itself.",
                (SIGMA.max() / SIGMA) ** 2,
            ),
        ],
    )


@exercise
def combined_mass() -> Number:
    def mean(weights: np.ndarray) -> float:
        return lsq.fit(range(3), MASSES, degree=0, weights=weights).intercept

    return Number(
        mean(SIGMA**-2),
        places=2,
        hint="Multiply each reading by its weight and add. Then divide by the total weight.",
        takeaway="The answer lies nearest the best balance, but the others still have a say.",
        mistakes=[
            Mistake("1/σ for 1/σ²", NOT_SQUARED, mean(1 / SIGMA)),
            Mistake("σ² for 1/σ²", UPSIDE_DOWN, mean(SIGMA**2)),
            Mistake("σ for 1/σ²", UPSIDE_DOWN, mean(SIGMA)),
            Mistake("weights ignored", "This is the plain mean. Use the weights.", MASSES.mean()),
            Mistake(
                "divided by n",
                "You divided by the number of readings. Divide by the sum of the weights.",
                np.mean(MASSES / SIGMA**2),
            ),
        ],
    )


@exercise
def rough_readings() -> Number:
    return Number(
        (6 / 1.5) ** 2,
        hint="Weights add up. How many weights of 1/6² make one weight of 1/1.5²?",
        takeaway="That is what a weight means: how many readings a point is worth.",
        mistakes=[
            Mistake(
                "1/σ for 1/σ²",
                "The mean of four readings has half the spread of one, not a quarter.",
                6 / 1.5,
            ),
            Mistake("root for square", "Square the ratio of the spreads.", np.sqrt(6 / 1.5)),
            Mistake(
                "ratio upside down",
                "It takes many rough readings to match a fine one. Turn your ratio over.",
                (1.5 / 6) ** 2,
            ),
        ],
    )


@exercise
def weighted_line() -> Function:
    def plain_centroid(x: np.ndarray, y: np.ndarray, sigma: np.ndarray) -> list[float]:
        b = lsq.fit(x - x.mean(), y - y.mean(), sigma=sigma, intercept=False).slope
        return [y.mean() - b * x.mean(), b]

    def draw(rng: np.random.Generator) -> tuple[np.ndarray, ...]:
        x, y = draws.points(rng)
        return x, y, draws.positive(rng, len(x))

    return Function(
        lambda x, y, sigma: lsq.fit(x, y, sigma=sigma).coef,
        examples=[([0, 1, 2], [0, 3, 0], [1, 1, 2])],
        draw=draw,
        tolerance=SEARCHED,
        forbidden=["leastsq_helpers.fit"],
        hint="Start with `w = 1 / sigma**2`. The weighted mean of x is `np.sum(w * x) / "
        "np.sum(w)`.",
        takeaway="Make every σ the same and the weights cancel, leaving the line of lesson 4.",
        mistakes=[
            Mistake("1/σ for 1/σ²", NOT_SQUARED, lambda x, y, s: lsq.fit(x, y, weights=1 / s).coef),
            Mistake("σ² for 1/σ²", UPSIDE_DOWN, lambda x, y, s: lsq.fit(x, y, weights=s**2).coef),
            Mistake("σ for 1/σ²", UPSIDE_DOWN, lambda x, y, s: lsq.fit(x, y, weights=s).coef),
            Mistake(
                "x and y swapped",
                "This is the line for predicting x from y. The slope's denominator is Σw(x − x̄)².",
                lambda x, y, s: lsq.fit(y, x, sigma=s).coef,
            ),
            Mistake(
                "plain means",
                "Your sums are weighted, but your x̄ and ȳ are not. They need the weights too.",
                plain_centroid,
            ),
            Mistake(
                "plain means in the intercept",
                "The slope is right. The intercept needs the weighted x̄ and ȳ too.",
                lambda x, y, s: [y.mean() - (b := lsq.fit(x, y, sigma=s).slope) * x.mean(), b],
            ),
            Mistake(
                "weights ignored",
                "This is the ordinary line. `sigma` has made no difference.",
                lambda x, y, s: lsq.fit(x, y).coef,
            ),
            Mistake(
                "intercept and slope swapped",
                "The right two numbers in the wrong order. Give the intercept a first.",
                lambda x, y, s: lsq.fit(x, y, sigma=s).coef[::-1],
            ),
        ],
    )


@exercise
def chi_squared() -> Function:
    def draw(rng: np.random.Generator) -> tuple[np.ndarray, ...]:
        residuals = draws.values(rng)
        return residuals, draws.positive(rng, len(residuals))

    return Function(
        lambda residuals, sigma: total_loss(residuals, weights=1 / sigma**2),
        examples=[([2, -10], [2, 10]), ([3, -1, 4], [1, 0.5, 2])],
        draw=draw,
        starter='''
def chi_squared(residuals, sigma):
    """The sum of squares, with each residual measured in units of its own σ."""
    return np.sum(residuals**2 / sigma)''',
        hint="A residual of exactly one σ should add exactly 1. Try a residual of 10 with σ = 10.",
        takeaway="An honest σ makes a point add about 1 on average, so χ² can test the error bars.",
        mistakes=[
            Mistake(
                "1/σ for 1/σ²",
                "A point that misses by exactly one σ should add 1 to χ². Yours adds σ.",
                lambda e, sigma: total_loss(e, weights=1 / sigma),
            ),
            *(
                Mistake(
                    "multiplied by σ",
                    "A large σ should excuse a large residual. Divide by σ: do not multiply.",
                    lambda e, sigma, power=power: total_loss(e, weights=sigma**power),
                )
                for power in (1, 2)
            ),
            Mistake(
                "squared after summing",
                "You squared the total. Square each term before adding.",
                lambda e, sigma: np.sum(e / sigma) ** 2,
            ),
            Mistake(
                "mean for sum",
                "χ² is a sum. Do not divide by the number of points.",
                lambda e, sigma: total_loss(e, weights=1 / sigma**2) / len(e),
            ),
        ],
    )


@exercise
def reversing_sigmas() -> Construction:
    def fault(sigma: np.ndarray) -> Mistake | None:
        if sigma.min() < 0.1 or sigma.max() > 10:
            return Mistake("σ out of range", "Keep every σ between 0.1 and 10.")
        slope = lsq.fit([1, 2, 3, 4], [1, 5, 3, 7], sigma=sigma).slope
        if slope < -1e-9:
            return None
        if sigma[[1, 2]].min() > sigma[[0, 3]].max():
            return Mistake(
                "σ taken for weight",
                f"The slope is {slope:z.2f}. A large σ means less say, so you have put your trust "
                "in the two outer points.",
            )
        return Mistake(
            "still rising",
            f"The slope is {slope:z.2f}. Find two points that run downhill, and trust them far "
            "more than the rest.",
        )

    return Construction(
        fault,
        shape=(4,),
        hint="The line goes almost through any two points whose σ is much smaller than "
        "the others'.",
        takeaway="Weights can decide the answer, so they must come from how you measured.",
    )


@exercise
def tenfold_sigma() -> Choice:
    return Choice(
        "b",
        hint="Every weight is divided by 100. Does any point gain on another? Are you as sure?",
        takeaway="With `weights=` only the ratios count, and the standard error would not change.",
        mistakes=[
            Mistake(
                "sigma= taken for weights=",
                "That is what `weights=` does: it judges the noise from the residuals. `sigma=` "
                "takes you at your word.",
                "a",
            ),
            Mistake(
                "line thought to move",
                "All the weights shrink by the same factor, which cancels between the top and "
                "the bottom of the slope's formula.",
                "c",
            ),
            Mistake(
                "variance for standard error",
                "The weights change a hundredfold, but a standard error has a square root in it.",
                "d",
            ),
        ],
    )


@exercise
def spring_slopes() -> Number:
    def report(
        x: np.ndarray = LOAD, y: np.ndarray = LENGTH, error: int = 1, **precision: np.ndarray
    ) -> list[float]:
        lines = lsq.fit(x, y), lsq.fit(x, y, **precision)
        return [number for line in lines for number in (line.slope, line.stderr[error])]

    right = np.array(report(sigma=LENGTH_SIGMA))
    return Number(
        right,
        places=3,
        hint="Fit twice, the second time with `sigma=length_sigma`. The slope's standard error is "
        "`.stderr[1]`.",
        takeaway="The same ten readings, and a much surer slope.",
        mistakes=[
            Mistake(
                "weights= for sigma=",
                "The line is right, but `weights=` judges the noise from the residuals. You know "
                "each σ, so use `sigma=`.",
                report(weights=LENGTH_SIGMA**-2),
            ),
            Mistake("1/σ for 1/σ²", NOT_SQUARED, report(weights=1 / LENGTH_SIGMA)),
            Mistake("σ given as weights", AS_WEIGHTS, report(weights=LENGTH_SIGMA)),
            Mistake("σ² for 1/σ²", UPSIDE_DOWN, report(weights=LENGTH_SIGMA**2)),
            Mistake("σ² given as σ", AS_IT_IS, report(sigma=LENGTH_SIGMA**2)),
            Mistake("weights given as σ", AS_IT_IS, report(sigma=LENGTH_SIGMA**-2)),
            Mistake("x and y swapped", SWAPPED, report(LENGTH, LOAD, sigma=LENGTH_SIGMA)),
            Mistake(
                "intercept's standard error",
                "The slopes are right. `.stderr[0]` is the intercept's standard error; the "
                "slope's is `.stderr[1]`.",
                report(error=0, sigma=LENGTH_SIGMA),
            ),
            Mistake("weights ignored", "Your two fits are the same. Give one `sigma=`.", report()),
            Mistake(
                "slopes first",
                "The right four numbers, in another order. Follow each slope with its own error.",
                right[[0, 2, 1, 3]],
            ),
        ],
    )


@exercise
def spring_chi_squared() -> Number:
    line = lsq.fit(LOAD, LENGTH, sigma=LENGTH_SIGMA)

    def report(fit: Fit) -> list[float]:
        return [total_loss(fit.residuals / LENGTH_SIGMA), fit.df]

    by_sigma = lsq.fit(LOAD, LENGTH, weights=LENGTH_SIGMA)
    return Number(
        [line.total_loss, line.df],
        places=1,
        hint="Give the weighted fit's `.residuals` to your `chi_squared`. How many of the ten "
        "degrees of freedom did the line use up?",
        takeaway="χ² is of the same order as its degrees of freedom: the error bars are "
        "believable.",
        mistakes=[
            Mistake(
                "n for n − 2",
                "χ² is right. The intercept and the slope each use up a degree of freedom.",
                [line.total_loss, line.n],
            ),
            Mistake(
                "n − 1 for n − 2",
                "χ² is right. A line has two coefficients, and each uses up a degree of freedom.",
                [line.total_loss, line.n - 1],
            ),
            Mistake(
                "reduced χ²",
                "Give χ² itself, not divided by its degrees of freedom.",
                [line.total_loss / line.df, line.df],
            ),
            Mistake(
                "σ left out",
                "This is the plain sum of squares. Divide each residual by its σ before squaring.",
                [total_loss(line.residuals), line.df],
            ),
            Mistake(
                "ordinary line's residuals",
                "You used the ordinary line's residuals. Use those of the weighted line.",
                report(lsq.fit(LOAD, LENGTH)),
            ),
            Mistake("x and y swapped", SWAPPED, report(lsq.fit(LENGTH, LOAD, sigma=LENGTH_SIGMA))),
            *(
                Mistake("σ given as weights", AS_WEIGHTS, answer)
                for answer in (report(by_sigma), [by_sigma.total_loss, line.df])
            ),
            Mistake(
                "1/σ for 1/σ²",
                "You divided the squares by σ. Mend `chi_squared`, and run its cell again.",
                [total_loss(line.residuals, weights=1 / LENGTH_SIGMA), line.df],
            ),
        ],
    )
