"""Homework 5: how sure is the line?"""

import numpy as np

import leastsq_helpers as lsq
from leastsq_helpers.fitting import Fit, total_loss
from leastsq_helpers.homework import Choice, Construction, Function, Mistake, Number, exercise
from leastsq_helpers.homework.keys import draws

TWO_USED = "The intercept and the slope use up two degrees of freedom, so divide by n − 2."


@exercise
def spread_estimate() -> Number:
    line = lsq.fit(range(6), [1, -3, 2, 2, -3, 1])  # These are their own residuals.
    variance = line.total_loss / line.df
    return Number(
        np.sqrt(variance),
        places=2,
        hint="Square the residuals and add. Divide by the degrees of freedom. Take the "
        "square root.",
        takeaway="s is in the units of y: a typical distance from a point to the true line.",
        mistakes=[
            Mistake("divided by n", f"You divided by 6. {TWO_USED}", np.sqrt(line.total_loss / 6)),
            Mistake(
                "divided by n − 1", f"You divided by 5. {TWO_USED}", np.sqrt(line.total_loss / 5)
            ),
            Mistake(
                "sum of squares", "This is the sum of squares. Two steps remain.", line.total_loss
            ),
            Mistake(
                "not divided",
                f"Divide before you take the root. {TWO_USED}",
                np.sqrt(line.total_loss),
            ),
            Mistake("square root missing", "This is s². Take its square root.", variance),
        ],
    )


@exercise
def slope_error() -> Function:
    def right(x: np.ndarray, y: np.ndarray) -> float:
        return lsq.fit(x, y).stderr[1]

    def reach(x: np.ndarray) -> float:
        return np.sqrt(total_loss(x - x.mean()))

    return Function(
        right,
        examples=[([1, 2, 3], [8, 1, 6]), ([0, 2, 4, 6], [1, 5, 4, 10])],
        draw=draws.points,
        tolerance=1e-6,
        forbidden=["leastsq_helpers.stderr"],
        hint="Find s as in exercise 1, with `len(x) - 2`. Then divide by "
        "`np.sqrt(np.sum((x - x.mean()) ** 2))`.",
        takeaway="Noise on top, and the reach of x underneath: those are the two things "
        "to improve.",
        mistakes=[
            Mistake(
                "divided by n",
                f"Your s divides by n. {TWO_USED}",
                lambda x, y: right(x, y) * np.sqrt((len(x) - 2) / len(x)),
            ),
            Mistake(
                "divided by n − 1",
                f"Your s divides by n − 1. {TWO_USED}",
                lambda x, y: right(x, y) * np.sqrt((len(x) - 2) / (len(x) - 1)),
            ),
            Mistake(
                "s for standard error",
                "This is s, the spread of the points. One more step gives that of the slope.",
                lambda x, y: right(x, y) * reach(x),
            ),
            Mistake(
                "square root missing",
                "You divided s by Σ(x − x̄)². Divide by its square root.",
                lambda x, y: right(x, y) / reach(x),
            ),
            Mistake(
                "formula for a mean",
                "s / √n is the standard error of a mean. A slope's depends on where the x lie.",
                lambda x, y: right(x, y) * reach(x) / np.sqrt(len(x)),
            ),
            Mistake(
                "x and y swapped",
                "x and y have changed places. `lsq.fit` takes x first.",
                lambda x, y: right(y, x),
            ),
        ],
    )


@exercise
def slope_interval() -> Number:
    slope, error, either_side = 2.4, 0.6, np.array([-1, 1])
    return Number(
        slope + either_side * 2.23 * error,
        places=2,
        hint="One standard error is 0.6. Go 2.23 of them down from the slope, and 2.23 up.",
        takeaway="Zero is outside the interval, so a flat true line is hard to square "
        "with the data.",
        mistakes=[
            Mistake(
                "one standard error",
                "This reaches one standard error each way, which catches the true slope only "
                "about two times in three.",
                slope + either_side * error,
            ),
            *(
                Mistake(
                    "large-sample multiplier",
                    "A multiplier near 2 suits a large sample. With 12 points s is itself "
                    "uncertain, so use 2.23.",
                    slope + either_side * multiplier * error,
                )
                for multiplier in (1.96, 2)
            ),
            Mistake(
                "divided by √n again",
                "The standard error already allows for the number of points. Do not divide again.",
                slope + either_side * 2.23 * error / np.sqrt(12),
            ),
        ],
    )


@exercise
def shuffle_p_value() -> Function:
    def right(observed: float, shuffled: np.ndarray) -> float:
        return float(np.mean(abs(shuffled) >= abs(observed)))

    def draw(rng: np.random.Generator) -> tuple[float, np.ndarray]:
        shuffled = draws.values(rng)
        tie, just_beyond = 1, 1.001
        return rng.choice(shuffled) * rng.choice([tie, -tie, just_beyond]), shuffled

    return Function(
        right,
        examples=[
            (2, [-3, -1, 0, 1, 4]),
            (-2, [-3, -1, 0, 1, 1]),
            (2, [2, 0, -1, 1]),
            (5, [1, -2, 3]),
            (0, [1, -2, 0]),
        ],
        draw=draw,
        starter='''
def shuffle_p_value(observed, shuffled):
    """The fraction of shuffled slopes at least as far from zero as the observed slope."""
    return np.mean(shuffled >= observed)''',
        hint="A slope of −3 is further from zero than one of 2. And `observed` may be "
        "negative too.",
        takeaway="Luck can tilt a line either way, so both directions count.",
        mistakes=[
            Mistake(
                "one direction only",
                "You count the slopes above the observed one. A steep downhill slope is far from "
                "zero too.",
                lambda observed, shuffled: np.mean(shuffled >= observed),
            ),
            Mistake(
                "shuffled slopes keep their signs",
                "A steep downhill shuffle is far from zero too. Take the sizes on both sides.",
                lambda observed, shuffled: np.mean(shuffled >= abs(observed)),
            ),
            Mistake(
                "observed slope keeps its sign",
                "Nearly. When the observed slope is negative, every size beats it.",
                lambda observed, shuffled: np.mean(abs(shuffled) >= observed),
            ),
            Mistake(
                "ties left out",
                "'At least as far' includes a slope that is exactly as far. Use `>=`.",
                lambda observed, shuffled: np.mean(abs(shuffled) > abs(observed)),
            ),
            Mistake(
                "observed slope counted as a shuffle",
                "Some books do add 1 to the top and the bottom. Here, give the plain fraction.",
                lambda observed, s: right(observed, np.append(s, observed)),
            ),
            Mistake(
                "count for fraction",
                "This is how many. Divide by the number of shuffles.",
                lambda observed, shuffled: right(observed, shuffled) * len(shuffled),
            ),
        ],
    )


@exercise
def p_value_meaning() -> Choice:
    return Choice(
        "c",
        hint="Think about how a p-value is found by shuffling. What is true of every shuffle, and "
        "what do you then count?",
        takeaway="A p-value starts by supposing that there is no link. It cannot also "
        "measure that.",
        mistakes=[
            Mistake(
                "p as the chance of no link",
                "This turns the statement round. Shuffling supposes that there is no link and asks "
                "about the data. It never finds the chance that there is no link.",
                "a",
            ),
            Mistake(
                "p as proof of cause",
                "A third thing, such as having a quiet home, could lie behind both. Shuffling "
                "cannot tell.",
                "b",
            ),
            Mistake(
                "p as size of effect",
                "With enough students, even a tiny slope has a small p-value. For its size, look "
                "at the slope and its interval.",
                "d",
            ),
        ],
    )


@exercise
def six_settings() -> Construction:
    def error(x: np.ndarray) -> float:
        return lsq.fit(x, np.zeros(len(x)), sigma=np.ones(len(x))).stderr[1]

    def fault(x: np.ndarray) -> Mistake | None:
        if x.min() < 0 or x.max() > 10:
            return Mistake("off the dial", "The dial only runs from 0 to 10.")
        if np.ptp(x) == 0:
            return Mistake("one setting", "Readings at a single setting cannot show any slope.")
        yours, rival = error(x), error(np.arange(11))
        if yours >= rival - 1e-12:
            return Mistake(
                "not spread enough",
                f"Your slope would have a standard error of {yours:.4f} σ, against {rival:.4f} σ "
                "for the eleven. Which of your settings add least to Σ(x − x̄)²?",
            )
        return None

    return Construction(
        fault,
        shape=(6,),
        hint="A reading at x̄ adds nothing to Σ(x − x̄)². Nothing stops you repeating a setting.",
        takeaway="Where you measure counts as much as how often, provided that the truth "
        "is a line.",
    )


@exercise
def points_needed() -> Number:
    return Number(
        20 * (0.6 / 0.2) ** 2,
        places=2,
        hint="Twice the points doubles Σ(x − x̄)². What does that do to its square root?",
        takeaway="Three times as sure costs nine times the data.",
        mistakes=[
            Mistake(
                "square root forgotten",
                "Three times the points divides the standard error only by √3.",
                20 * 3,
            ),
            *(
                Mistake(
                    "root for square",
                    "It is the square root of the number of points that must triple.",
                    points,
                )
                for points in (20 * np.sqrt(3), 35)
            ),
            Mistake(
                "cut short",
                "`int` cuts 179.99999… short, and the shortfall is only rounding error in the "
                "computer's arithmetic. Use `round`.",
                179,
            ),
            Mistake("factor for total", "Nine times as many, yes. How many is that?", 9),
            Mistake("extra for total", "This is how many more. Give the number in all.", 20 * 8),
        ],
    )


def _hubble() -> Fit:
    table = lsq.load("hubble")
    return lsq.fit(table.distance_mpc, table.velocity_km_s)


@exercise
def hubble_interval() -> Number:
    line = _hubble()
    return Number(
        line.conf_int()[1],
        places=0,
        hint="`.conf_int(0.95)` has a row for the intercept and then a row for the slope.",
        takeaway="The slope is clearly above zero, but its size is known only to within a third.",
        mistakes=[
            Mistake(
                "column for row",
                "This is a column of the table. Take the slope's row: `[1]`.",
                line.conf_int()[:, 1],
            ),
            Mistake(
                "intercept for slope",
                "This is the intercept's interval. The slope's is in row 1.",
                line.conf_int()[0],
            ),
            *(
                Mistake(
                    "wrong multiplier",
                    f"This reaches {multiplier} × the standard error each way. With 22 degrees of "
                    "freedom, 95% needs more: `.conf_int` knows how much.",
                    line.slope + np.array([-1, 1]) * multiplier * line.stderr[1],
                )
                for multiplier in (1, 1.96, 2)
            ),
        ],
    )


@exercise
def next_galaxy() -> Number:
    line = _hubble()
    return Number(
        line.prediction_band(1.5),
        places=0,
        hint="If you knew the true line exactly, would you know this galaxy's velocity exactly?",
        takeaway="More data would pin down the line, but would not calm the next galaxy's noise.",
        mistakes=[
            Mistake(
                "confidence for prediction",
                "This is where the true line may be. One galaxy also has its own noise, so it "
                "needs a wider range.",
                line.confidence_band(1.5),
            ),
        ],
    )
