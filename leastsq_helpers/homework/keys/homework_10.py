"""Homework 10: curves."""

from collections.abc import Callable

import numpy as np

import leastsq_helpers as lsq
from leastsq_helpers.fitting import Fit, total_loss
from leastsq_helpers.homework import Choice, Construction, Function, Mistake, Number, exercise
from leastsq_helpers.homework.keys import SEARCHED, draws

NUDGED = 2e-3  # The tolerance for a step that may fairly come from nudging the exponent by 0.001.
BASE_10 = "These logarithms are to base 10. Take them with `np.log10`, and undo them with `10**`."


@exercise
def pendulum_law() -> Number:
    a, b, length = 0.3, 0.5, 9
    c, height = 10**a, a + b * np.log10(length)
    return Number(
        [c, c * length**b],
        places=1,
        hint="Raise 10 to the power of each side. A sum of logarithms becomes a product.",
        takeaway="The line's slope is the exponent, and its intercept is the logarithm of c.",
        mistakes=[
            *(
                Mistake(
                    "intercept taken for c",
                    "The intercept is the logarithm of c, not c itself. Undo the logarithm.",
                    [a, period],
                )
                for period in (a * length**b, height, 10**height)
            ),
            Mistake(
                "logarithms ignored",
                "The line joins the logarithms of L and T, not L and T themselves. Raise 10 to "
                "the power of each side first.",
                [a, a + b * length],
            ),
            Mistake(
                "logarithm not undone",
                "c is right. The line's height is the logarithm of the period, so undo that too.",
                [c, height],
            ),
            *(
                Mistake("ln for log10", BASE_10, answer)
                for answer in (
                    [np.exp(a), np.exp(a) * length**b],
                    [np.exp(a), np.exp(height)],
                    [c, 10 ** (a + b * np.log(length))],
                )
            ),
            Mistake(
                "length not logged",
                "c is right. The line takes the logarithm of the length, not the length itself.",
                [c, 10 ** (a + b * length)],
            ),
            Mistake(
                "slope taken for a factor",
                "c is right. The slope is an exponent: raise the length to that power.",
                [c, c * b * length],
            ),
            Mistake(
                "slope undone too",
                "c is right. The slope is the exponent as it stands, with no logarithm to undo.",
                [c, c * length**10**b],
            ),
        ],
    )


@exercise
def decay_by_logs() -> Function:
    def reading(
        read: Callable[[float, float], tuple[float, float]], log: Callable = np.log
    ) -> Callable:
        """The function that fits a line to the logarithms, and reads its a and b in this way."""
        return lambda t, y: read(*lsq.fit(t, log(y)).coef)

    def right(a: float, b: float) -> tuple[float, float]:
        return np.exp(a), -1 / b

    def unstraightened(t: np.ndarray, y: np.ndarray) -> np.ndarray:
        return lsq.fit_curve(
            lambda t, a, tau: a * np.exp(-t / tau), t, y, reading(right)(t, y)
        ).coef

    def draw(rng: np.random.Generator) -> tuple[np.ndarray, ...]:
        t = (1 + rng.choice(60, rng.integers(5, 10), replace=False)) / 2
        curve = rng.uniform(20, 900) * np.exp(-t / rng.uniform(5, 15))
        return t, (curve * rng.uniform(0.9, 1.1, len(t))).round(3)

    return Function(
        reading(right),
        examples=[([1, 2, 3], [8, 4, 2])],  # No t is 0, so that logging t gives numbers to match.
        draw=draw,
        tolerance=SEARCHED,
        hint="`np.log` turns the model into ln y = ln A − t/τ. Match that with a + bt.",
        takeaway="An exponential is a line when y alone is logged. A power law needs x logged too.",
        mistakes=[
            Mistake(
                "logarithm not undone",
                "τ is right. The intercept is the logarithm of A, so undo it with `np.exp`.",
                reading(lambda a, b: (a, -1 / b)),
            ),
            Mistake(
                "line not read back",
                "These are the line's own intercept and slope. Turn them into A and τ.",
                reading(lambda a, b: (a, b)),
            ),
            Mistake(
                "log10 for ln",
                "A is right, but τ is 2.3 times too large. The model has exp in it, so take "
                "natural logarithms, with `np.log`.",
                reading(lambda a, b: (10**a, -1 / b), np.log10),
            ),
            *(
                Mistake(
                    "bases mixed",
                    "`np.exp` undoes `np.log`, and `10**` undoes `np.log10`. Use the first pair.",
                    function,
                )
                for function in (reading(right, np.log10), reading(lambda a, b: (10**a, -1 / b)))
            ),
            Mistake(
                "sign of τ",
                "A is right. A decay's slope is negative, and its τ is positive.",
                reading(lambda a, b: (np.exp(a), 1 / b)),
            ),
            *(
                Mistake(
                    "slope taken for τ",
                    "A is right. The slope is −1/τ: the slower the decay, the larger τ is.",
                    function,
                )
                for function in (
                    reading(lambda a, b: (np.exp(a), b)),
                    reading(lambda a, b: (np.exp(a), -b)),
                )
            ),
            Mistake(
                "A and τ swapped",
                "The right two numbers in the wrong order. Give A first.",
                reading(lambda a, b: right(a, b)[::-1]),
            ),
            Mistake(
                "t logged too",
                "Logging both straightens a power law. Here ln y is a line in t itself.",
                lambda t, y: reading(right)(np.log(t), y),
            ),
            Mistake(
                "curve fitted directly",
                "This fits the curve itself, which weights the points differently. The question "
                "asks for the line through the logarithms.",
                unstraightened,
            ),
            *(
                Mistake(
                    "a reading taken for A",
                    "τ is right. A reading has noise in it, and need not be at t = 0. Take A from "
                    "the line's intercept.",
                    lambda t, y, pick=pick: (pick(y), reading(right)(t, y)[1]),
                )
                for pick in (lambda y: y[0], np.max)
            ),
        ],
    )


@exercise
def reciprocal_line() -> Number:
    a, b = 0.02, 0.06
    return Number(
        [1 / a, b / a],
        places=2,
        hint="Turn the model upside down: 1/y = (K + x)/(Vx). Split that into two fractions.",
        takeaway="The intercept is 1/V and the slope is K/V, so an error in V spreads to K.",
        mistakes=[
            *(
                Mistake(
                    "intercept taken for V",
                    "The line's height is 1/y, so its intercept is the reciprocal of a rate.",
                    [a, k],
                )
                for k in (b, b / a, a * b)
            ),
            *(
                Mistake(
                    "slope taken for K or 1/K",
                    "V is right. The slope has both parameters in it: it is K/V.",
                    [1 / a, k],
                )
                for k in (b, 1 / b)
            ),
            Mistake(
                "K upside down",
                "V is right, and this is 1/K. The slope is K/V, so multiply it by V.",
                [1 / a, a / b],
            ),
            Mistake(
                "divided by V",
                "V is right. The slope is K/V, so multiply it by V: do not divide.",
                [1 / a, a * b],
            ),
            Mistake(
                "intercept and slope swapped",
                "V comes from the intercept: as x grows, 1/x goes to 0 and the rate goes to V.",
                [1 / b, a / b],
            ),
        ],
    )


@exercise
def rival_rates() -> Construction:
    def fault(fitted: np.ndarray) -> Mistake | None:
        rates, first = np.array([10, 50, 100]), np.array([12, 50, 100])
        if fitted.min() <= 0:
            return Mistake("not a rate", "Keep every fitted rate above 0.")
        if fitted.max() < 1:
            return Mistake(
                "reciprocals for rates",
                "These look like reciprocals. Give the fitted rates themselves, as in the table.",
            )
        if (loss := np.sum((rates - fitted) ** 2)) < 400:
            return Mistake(
                "not bad enough", f"In the rates, your loss is {loss:g}. It must be 400 or more."
            )
        squares = (1 / rates - 1 / fitted) ** 2
        if (ratio := squares.sum() / np.sum((1 / rates - 1 / first) ** 2)) < 1:
            return None
        return Mistake(
            "reciprocals not fooled",
            f"In the reciprocals, your loss is {ratio:.3g} times the first curve's, and must be "
            f"below it. The miss that costs most is at the rate of {rates[squares.argmax()]}.",
        )

    return Construction(
        fault,
        shape=(3,),
        hint="Work out 1/10 − 1/12, and then 1/100 − 1/102. Where does a miss come cheap?",
        takeaway="Straightening reweights the points: here the slowest rate gets most of the say.",
    )


@exercise
def curve_loss() -> Function:
    def misses(x: np.ndarray, y: np.ndarray, v: float, k: float) -> np.ndarray:
        return y - _michaelis_menten(x, v, k)

    def straightened(x: np.ndarray, y: np.ndarray, v: float, k: float) -> np.ndarray:
        return 1 / y - 1 / _michaelis_menten(x, v, k)

    def draw(rng: np.random.Generator) -> tuple[np.ndarray, ...]:
        n = int(rng.integers(3, 9))
        v, k = draws.positive(rng, 2)
        return draws.positive(rng, n), draws.positive(rng, n), v, k

    too_late = (
        "The reciprocal of a difference is not the difference of the reciprocals. Turn each "
        "fitted value back into a rate before you subtract."
    )
    return Function(
        lambda *call: total_loss(misses(*call)),
        examples=[([2, 6], [4, 10], 12, 2)],
        draw=draw,
        starter='''
def curve_loss(x, y, V, K):
    """The squared loss of the curve Vx / (K + x), in the units of y squared."""
    fitted = 1 / V + K / V / x
    return np.sum((1 / y - fitted) ** 2)''',
        hint="With V = 12 and K = 2, the curve's rate at x = 2 is 6. What is `fitted` there?",
        takeaway="Each fit wins by the loss that it made least. Compare fits by one and the same "
        "loss.",
        mistakes=[
            Mistake(
                "loss in straightened units",
                "On this call the curve misses each rate by 1 or more, yet your loss is tiny.",
                lambda *call: total_loss(straightened(*call)),
            ),
            *(
                Mistake(
                    "rate less reciprocal",
                    "You subtract a rate and a reciprocal, which have different units. Make "
                    "both of them rates.",
                    function,
                )
                for function in (
                    lambda x, y, v, k: total_loss(y - 1 / _michaelis_menten(x, v, k)),
                    lambda x, y, v, k: total_loss(1 / y - _michaelis_menten(x, v, k)),
                )
            ),
            Mistake("turned back too late", too_late, lambda *c: 1 / total_loss(straightened(*c))),
            Mistake("turned back too late", too_late, lambda *c: np.sum(straightened(*c) ** -2)),
            *(
                Mistake(
                    "brackets missing",
                    "The whole of K + x is the denominator, so it needs brackets.",
                    function,
                )
                for function in (
                    lambda x, y, v, k: total_loss(y - (v * x / k + x)),
                    lambda x, y, v, k: total_loss(y - v * x / k + x),
                    lambda x, y, v, k: total_loss(1 / y - (v * x / k + x)),
                )
            ),
        ],
    )


@exercise
def next_exponent() -> Function:
    def step(x: np.ndarray, y: np.ndarray, b: float) -> float:
        return slope(x**b * np.log(x), y - x**b)

    def slope(u: np.ndarray, v: np.ndarray) -> float:
        return lsq.fit(u, v, intercept=False).slope

    def draw(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray, float]:
        x = draws.positive(rng, int(rng.integers(4, 9)))
        exponent = rng.choice([-1, 1]) * rng.uniform(0.6, 2)
        y = x**exponent * rng.uniform(0.9, 1.1, len(x))
        return x, y.round(3), round(exponent + rng.uniform(-0.5, 0.5), 2)

    return Function(
        lambda x, y, b: b + step(x, y, b),
        examples=[([1, 2, 3], [1, 4, 9], 1.5)],
        draw=draw,
        tolerance=NUDGED,
        hint="The residuals are `y - x**b`. Fit them to the column, with `intercept=False`.",
        takeaway="Call it again on its own result, and again. That is Gauss–Newton.",
        mistakes=[
            Mistake(
                "step with the wrong sign",
                "The step has the right size and goes the wrong way. A residual is observed "
                "minus fitted, and the step is added to b.",
                lambda x, y, b: b - step(x, y, b),
            ),
            Mistake("step alone", "This is the step. Add it to b.", step),
            *(
                Mistake(
                    "line with an intercept",
                    "Your line has an intercept, but the model has no parameter that could lift "
                    "the whole curve. Fit through the origin, with `intercept=False`.",
                    lambda x, y, b, i=i: b + lsq.fit(x**b * np.log(x), y - x**b).coef[i],
                )
                for i in (1, 0)
            ),
            *(
                Mistake(
                    "not divided by the nudge",
                    "Your step is far too long. The column must hold the change for each unit of "
                    "b, so divide each change by the nudge.",
                    lambda x, y, b, nudge=nudge: b + slope(x ** (b + nudge) - x**b, y - x**b),
                )
                for nudge in (1e-6, 1e-7)  # the question's, and the lesson's
            ),
            Mistake(
                "y for the residuals",
                "The step has only to make up what the curve still misses. Fit the residuals, "
                "not y.",
                lambda x, y, b: b + slope(x**b * np.log(x), y),
            ),
            Mistake(
                "log10 for ln",
                "Your step is 2.3 times too long. ln is the natural logarithm, `np.log`.",
                lambda x, y, b: b + step(x, y, b) * np.log(10),
            ),
            *(
                Mistake(
                    "residuals fitted against x",
                    "Fit the residuals to the column of derivatives, not to x.",
                    lambda x, y, b, free=free: b + lsq.fit(x, y - x**b, intercept=free).slope,
                )
                for free in (True, False)
            ),
            Mistake(
                "x nudged for b",
                "You used how fast the curve rises with x. It is b that is to change.",
                lambda x, y, b: b + slope(b * x ** (b - 1), y - x**b),
            ),
            Mistake(
                "x and y swapped",
                "The residuals are what the line must predict, so they go in the place of y.",
                lambda x, y, b: b + slope(y - x**b, x**b * np.log(x)),
            ),
        ],
    )


@exercise
def two_starts() -> Choice:
    return Choice(
        "c",
        hint="A search sees only the ground near it. What does a lower loss elsewhere prove?",
        takeaway="A search can converge to a local minimum, and report no error.",
        mistakes=[
            Mistake(
                "stopping taken for success",
                "A search stops wherever no small step helps. Least squares means the least loss "
                "of all, and 340 is not that.",
                "a",
            ),
            Mistake(
                "best so far taken for best",
                "The second search also stopped, and it was wrong. What if a third start led "
                "lower than 12?",
                "b",
            ),
            Mistake(
                "fits averaged",
                "Halfway between two valleys there may be a ridge. The two results are not two "
                "noisy measurements of one thing.",
                "d",
            ),
        ],
    )


def _michaelis_menten(x: np.ndarray, v: float, k: float) -> np.ndarray:
    return v * x / (k + x)


def _exponential(t: np.ndarray, room: float, gap: float, tau: float) -> np.ndarray:
    return room + gap * np.exp(-t / tau)


def _hyperbola(t: np.ndarray, room: float, gap: float, h: float) -> np.ndarray:
    return room + gap / (1 + t / h)


def _both_curves(until: float = 15) -> list[Fit]:
    water = lsq.load("cooling")
    used = water[water.minutes <= until]
    models = _exponential, _hyperbola
    return [lsq.fit_curve(model, used.minutes, used.celsius, [20, 80, 30]) for model in models]


@exercise
def two_rooms() -> Number:
    fits = _both_curves()
    coef, stderr = np.array([fit.coef for fit in fits]), np.array([fit.stderr for fit in fits])

    def report(values: np.ndarray, errors: np.ndarray) -> np.ndarray:
        return np.column_stack([values, errors]).ravel()

    right = report(coef[:, 0], stderr[:, 0])
    return Number(
        right,
        places=1,
        hint="Write each model as a function of t and its three parameters, with the room first. "
        "Start the room at a likely temperature, and the gap at what the first reading adds to it.",
        takeaway="A standard error takes the model on trust. It cannot warn you of a wrong one.",
        mistakes=[
            Mistake(
                "all the readings",
                "These come from the whole table. Fit the first 15 minutes alone, in `early`.",
                [value for fit in _both_curves(np.inf) for value in (fit.coef[0], fit.stderr[0])],
            ),
            *(
                Mistake(
                    "another parameter",
                    f"These are the {name}, not the rooms. `.coef` is in the order of your "
                    "function's parameters.",
                    report(coef[:, place], stderr[:, place]),
                )
                for place, name in ((1, "gaps"), (2, "times τ and h"))
            ),
            Mistake(
                "parameters for errors",
                "These are the rooms and the gaps. Follow each room with its standard error.",
                report(coef[:, 0], coef[:, 1]),
            ),
            *(
                Mistake(
                    "another standard error",
                    "The rooms are right. `.stderr` is in the order of your function's parameters.",
                    report(coef[:, 0], stderr[:, place]),
                )
                for place in (1, 2)
            ),
            Mistake(
                "variance for standard error",
                "The rooms are right. A covariance matrix holds the squares of the standard "
                "errors, so take square roots.",
                report(coef[:, 0], stderr[:, 0] ** 2),
            ),
            Mistake(
                "curves swapped",
                "The right four numbers, in another order. Give the exponential's two first.",
                right[[2, 3, 0, 1]],
            ),
            Mistake(
                "rooms first",
                "The right four numbers, in another order. Follow each room with its own error.",
                right[[0, 2, 1, 3]],
            ),
        ],
    )


@exercise
def better_curve() -> Number:
    better, worse = sorted(_both_curves(), key=lambda fit: fit.total_loss)
    changes = np.count_nonzero(np.diff(better.residuals > 0))
    return Number(
        [better.total_loss, changes],
        places=2,
        hint='With the closer fit, try `plt.plot(early.minutes, fit.residuals, "o-")` '
        "and `plt.axhline(0)`. Count the crossings.",
        takeaway="The residuals come in long runs. The better of two curves can still miss "
        "something.",
        mistakes=[
            Mistake(
                "worse curve",
                "This is the larger of the two losses. The closer curve has the smaller.",
                [worse.total_loss, changes],
            ),
            Mistake(
                "runs for changes",
                "The loss is right. You counted the runs of one sign. Count the changes between "
                "them.",
                [better.total_loss, changes + 1],
            ),
            Mistake(
                "signs for changes",
                "The loss is right. You counted the residuals of one sign. Count how often the "
                "sign changes from one point to the next.",
                [better.total_loss, np.sum(better.residuals > 0)],
            ),
            *(
                Mistake(
                    "mean for sum",
                    "The squared loss is a sum. Do not divide it by anything.",
                    [better.total_loss / count, changes],
                )
                for count in (better.n, better.df)
            ),
            Mistake(
                "R² for loss",
                "This is R². Give the sum of the squared residuals.",
                [better.r_squared, changes],
            ),
        ],
    )
