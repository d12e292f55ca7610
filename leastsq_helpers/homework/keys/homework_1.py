"""Homework 1: measurements that disagree."""

import numpy as np

import leastsq_helpers as lsq
from leastsq_helpers.fitting import total_loss
from leastsq_helpers.homework import Choice, Construction, Function, Mistake, Number, exercise
from leastsq_helpers.homework.keys import draws

LENGTHS = np.array([151, 149, 152, 156])
SQUARED_LATE = (
    "You added first and squared the total, so the signs cancelled. Square each one first."
)
MEAN_FOR_SUM = "This is the mean of the squares. A sum of squares is not divided by anything."


@exercise
def table_length() -> Number:
    return Number(
        LENGTHS.mean(),
        hint="Add the four measurements, and share the total equally among them.",
        takeaway="The mean gives every measurement an equal say.",
        mistakes=[
            Mistake(
                "missing brackets",
                "Only the last one was divided by 4. Put brackets round the sum.",
                491,
            ),
            Mistake("sum for mean", "This is the total. Divide by how many there are.", 608),
            Mistake(
                "middle value for mean",
                "This is halfway between the middle two measurements. The mean uses all four.",
                np.median(LENGTHS),
            ),
            Mistake(
                "extremes only",
                "This is halfway between the shortest and the longest. The mean uses all four.",
                (LENGTHS.min() + LENGTHS.max()) / 2,
            ),
        ],
    )


@exercise
def table_corrections() -> Number:
    right = LENGTHS.mean() - LENGTHS
    return Number(
        right,
        hint="For the first one: 151 plus what makes the mean?",
        takeaway="They add up to zero, as corrections to the mean always do.",
        mistakes=[
            Mistake(
                "sign reversed",
                "Every sign is reversed. A correction is added to a measurement, so one that is "
                "too short needs a positive correction: take the measurement from the mean.",
                -right,
            ),
            Mistake(
                "signs dropped",
                "The sizes are right, but a measurement that is too long needs a negative "
                "correction.",
                abs(right),
            ),
        ],
    )


@exercise
def sum_of_squares() -> Function:
    return Function(
        total_loss,
        examples=[([1, -2, 3],), ([3, -3],), ([0.5],), ([2, 0, 2],), ([0.125],)],
        draw=lambda rng: (draws.values(rng),),
        hint="`corrections ** 2` squares every number in an array, and `np.sum` adds an array up.",
        takeaway="One number now stands for all the corrections, and no sign can hide in it.",
        mistakes=[
            Mistake("squared after summing", SQUARED_LATE, lambda c: c.sum() ** 2),
            Mistake("mean for sum", MEAN_FOR_SUM, lambda c: total_loss(c) / len(c)),
            Mistake("not squared", "You added the corrections without squaring them.", np.sum),
            Mistake(
                "sizes for squares",
                "You added the sizes of the corrections. Legendre adds their squares.",
                lambda c: total_loss(c, "absolute"),
            ),
            Mistake("not summed", "These are the squares. Now add them up.", lambda c: c**2),
            Mistake(
                "doubled for squared",
                "`* 2` doubles a number. To square it, write `** 2`.",
                lambda c: 2 * c.sum(),
            ),
            Mistake(
                "return inside the loop",
                "Only the first correction counts. Is your `return` indented inside the loop?",
                lambda c: c[0] ** 2,
            ),
        ],
    )


@exercise
def guess_score() -> Function:
    return Function(
        lambda guess, measurements: total_loss(guess - measurements),
        examples=[(5, [2, 4, 6]), (0, [3, 1]), (2, [2, 5, 5])],
        draw=lambda rng: (draws.values(rng)[0], draws.values(rng)),
        starter='''
def guess_score(guess, measurements):
    """The sum of squares of the corrections that this guess calls for."""
    total = 0
    for measurement in measurements:
        correction = guess - measurement
        total = correction**2
    return total''',
        hint="Put `print(total)` inside the loop and call the function. Does the total build up?",
        takeaway="Try a few guesses on the table's four lengths: none scores less than the mean.",
        mistakes=[
            Mistake(
                "total overwritten",
                "Only the last measurement affects the result. What becomes of the earlier ones?",
                lambda guess, m: (guess - m[-1]) ** 2,
            ),
            Mistake(
                "return inside the loop",
                "Only the first measurement counts. Keep `return` outside the loop.",
                lambda guess, m: (guess - m[0]) ** 2,
            ),
            Mistake("squared after summing", SQUARED_LATE, lambda guess, m: sum(guess - m) ** 2),
        ],
    )


@exercise
def lopsided_measurements() -> Construction:
    def fault(measurements: np.ndarray) -> Mistake | None:
        mean = measurements.mean()
        if abs(mean - 10) > 1e-9:
            return Mistake("mean is not 10", f"Their mean is {mean:.12g}. They must add up to 50.")
        if (below := np.sum(measurements < min(mean, 10))) != 4:
            return Mistake("not lopsided", f"The mean is 10, but the count below it is {below}.")
        return None

    return Construction(
        fault,
        shape=(5,),
        hint="Write down any four numbers below 10. What must the fifth be, for a total of 50?",
        takeaway="The mean balances the sizes of the corrections, not how many lie on each side.",
    )


@exercise
def triangle_angles() -> Number:
    measured = np.array([61, 47, 75])
    excess = measured.sum() - 180
    return Number(
        measured - excess / 3,
        places=3,
        hint="The corrections must total -3. Compare the sums of squares of (-3, 0, 0) and "
        "(-2, -1, 0), then carry on in the same direction.",
        takeaway="Least squares shares a disagreement out instead of blaming one measurement.",
        mistakes=[
            Mistake(
                "measurements ignored",
                "These total 180°, but need large corrections. Stay close to what was measured.",
                [60, 60, 60],
            ),
            Mistake(
                "corrections for angles",
                "These are the best corrections. Add them to the measurements to get the angles.",
                [-excess / 3] * 3,
            ),
            Mistake(
                "sign reversed",
                "These total 186°. The measurements were too large already, so they must shrink.",
                measured + excess / 3,
            ),
            Mistake(
                "shared in proportion",
                "These do total 180°, but the largest angle takes the largest correction. Even "
                "the corrections out and the sum of squares falls a little further.",
                measured * 180 / measured.sum(),
            ),
            *(
                Mistake(
                    "one angle blamed",
                    "These total 180°, with a sum of squares of 9. Sharing the blame costs less.",
                    measured - excess * only,
                )
                for only in np.eye(3)
            ),
        ],
    )


@exercise
def three_stations() -> Choice:
    return Choice(
        "c",
        hint="What did the lesson find when it tried all ten ways of choosing three stations?",
        takeaway="An exact fit hides the errors. Only spare measurements can bring them to light.",
        mistakes=[
            Mistake(
                "exact fit taken for accuracy",
                "Three unknowns can be bent to fit three latitudes even if all three are badly "
                "wrong. The zeros say nothing about how well they were measured.",
                "a",
            ),
            Mistake(
                "left-out stations blamed",
                "Choose a different three, and a different two look faulty. Every station takes "
                "its turn.",
                "b",
            ),
            Mistake(
                "scored on three of five",
                "Legendre's sum runs over all five stations. Your friend has left out the two "
                "that now need correcting.",
                "d",
            ),
        ],
    )


@exercise
def trial_earth() -> Number:
    earth = lsq.meridian.solve(ellipticity=1 / 200)
    return Number(
        earth.sum_of_squares,
        places=1,
        hint="Hand `lsq.meridian.solve(ellipticity=1 / 200).corrections` to your `sum_of_squares`.",
        takeaway="Holding an unknown fixed can never lower the least sum of squares.",
        mistakes=[
            Mistake(
                "shape left free",
                "This is the score of Legendre's own earth. Hold the shape with `ellipticity=`.",
                lsq.meridian.solve().sum_of_squares,
            ),
            Mistake(
                "example's shape kept",
                "This is the score for 1/320. Try 1/200.",
                lsq.meridian.solve(ellipticity=1 / 320).sum_of_squares,
            ),
            Mistake("mean for sum", MEAN_FOR_SUM, earth.sum_of_squares / 5),
            Mistake("squared after summing", SQUARED_LATE, earth.corrections.sum() ** 2),
        ],
    )


@exercise
def moon_scores() -> Number:
    moon = lsq.load("mayer")
    both = [
        p + q * moon.u + r * moon.v - moon.arc_degrees
        for p, q, r in [(14.547, -1.496, 0.100), (14.558, -1.506, 0.072)]
    ]
    right = np.array([total_loss(corrections) for corrections in both])
    return Number(
        right,
        places=3,
        hint="For one answer, the 27 fitted arcs are `p + q * moon.u + r * moon.v`. Subtract "
        "`moon.arc_degrees` to get the corrections, then use your `sum_of_squares`.",
        takeaway="Least squares wins, as it must on this score, but Mayer is not far behind.",
        mistakes=[
            Mistake("mean for sum", MEAN_FOR_SUM, right / len(moon)),
            Mistake("squared after summing", SQUARED_LATE, [c.sum() ** 2 for c in both]),
            Mistake(
                "sizes for squares",
                "These add up the sizes of the corrections. Add up their squares.",
                [total_loss(corrections, "absolute") for corrections in both],
            ),
        ],
    )
