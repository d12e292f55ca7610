"""Homework 11: a right angle."""

from collections.abc import Callable

import numpy as np

import leastsq_helpers as lsq
from leastsq_helpers.homework import Choice, Construction, Function, Mistake, Number, exercise
from leastsq_helpers.homework.keys import SEARCHED, draws


@exercise
def torn_residuals() -> Construction:
    """It has only one answer, but this way the check can say which right angle is missing."""

    def fault(last_two: np.ndarray) -> Mistake | None:
        x, e = np.array([0, 1, 2, 3, 5]), np.array([2, -3, -4, *last_two])
        if np.allclose(last_two, [-2, 7]):
            return Mistake("order reversed", "Give the residual at x = 3 first.")
        if np.allclose(last_two, [-7, 2]):
            return Mistake(
                "sign reversed", "Your two must cancel the first three, and not equal them."
            )
        if abs(e.sum()) > 1e-6:
            return Mistake(
                "not at right angles to the ones",
                f"With these, the five residuals add up to {e.sum():g}. So moving the line up or "
                "down would improve it.",
            )
        if abs(np.arange(5) @ e) < 1e-6:
            return Mistake("x taken as evenly spaced", "Look at the last x again: it is not 4.")
        if abs(x @ e) > 1e-6:
            return Mistake(
                "not at right angles to x",
                f"All five add up to 0, which is one right angle of two. Σxe is {x @ e:g}, "
                "so tilting the line would improve it.",
            )
        return None

    return Construction(
        fault,
        shape=(2,),
        hint="Call them p and q. The residuals are at right angles to two columns, and each right "
        "angle gives an equation in p and q.",
        takeaway="Three of the five residuals settle the other two. That is what n − 2 counts.",
    )


@exercise
def nearest_multiple() -> Function:
    def multiplier(column: np.ndarray, y: np.ndarray) -> float:
        return lsq.fit(column, y, intercept=False).slope

    def nearest(column: np.ndarray, y: np.ndarray) -> np.ndarray:
        return multiplier(column, y) * column

    return Function(
        nearest,
        examples=[([3, 4], [10, 5]), ([1, 2, 2], [5, 1, 10])],
        draw=draws.points,
        tolerance=SEARCHED,
        forbidden=["leastsq_helpers.fit"],
        starter='''
def nearest_multiple(column, y):
    """The projection of y: the point b * column that is nearest to it."""
    length = np.sqrt(column @ column)
    b = (column @ y) / length
    return b * column''',
        hint="The stick is `y - b * column`. Set its dot product with `column` to 0, multiply "
        "out, and solve for b.",
        takeaway="One right angle gives one equation, and that is enough for one unknown.",
        mistakes=[
            Mistake(
                "divided by the length only once",
                "Your point is in the right direction, but too far out by a factor of the "
                "column's length. So the stick from it to y leans, and is not the shortest.",
                lambda column, y: nearest(column, y) * np.linalg.norm(column),
            ),
            Mistake(
                "not divided at all",
                "The dot product grows with the column, so it cannot be b by itself.",
                lambda column, y: (column @ y) * column,
            ),
            *(
                Mistake(
                    "divided by y's length",
                    "If y is doubled, its projection must double. The divisor can depend only on "
                    "the column.",
                    lambda column, y, divisor=divisor: (column @ y) / divisor(column, y) * column,
                )
                for divisor in (
                    lambda column, y: y @ y,
                    lambda column, y: np.linalg.norm(y),
                    lambda column, y: np.linalg.norm(column) * np.linalg.norm(y),
                )
            ),
            Mistake(
                "right angle with the ones",
                "This makes the residuals add up to 0, but there is no column of ones here. The "
                "stick must be at right angles to `column`.",
                lambda column, y: y.sum() / column.sum() * column,
            ),
            Mistake("b for the point", "This is b. Return the point, `b * column`.", multiplier),
            Mistake(
                "stick for the point",
                "These are the residuals. Return the fitted values, where the stick stands.",
                lambda column, y: y - nearest(column, y),
            ),
            Mistake(
                "line with an intercept",
                "This is the nearest point of a plane, made by the column and the ones. Here "
                "there is the column alone, so subtract no means.",
                lambda column, y: lsq.fit(column, y).fitted,
            ),
        ],
    )


@exercise
def two_sides() -> Number:
    longest, stick, n = 17, 8, 18
    share, s = 1 - (stick / longest) ** 2, stick / np.sqrt(n - 2)
    return Number(
        [share, s],
        places=2,
        hint="Draw the triangle, with its right angle at ŷ. A sum of squares is the square of a "
        "side. How many dimensions does the stick have to move in?",
        takeaway="Two lengths and a count of dimensions give both R² and s.",
        mistakes=[
            Mistake(
                "lengths for squares",
                "You took the two distances for sums of squares. A sum of squares is a squared "
                "distance.",
                [1 - stick / longest, np.sqrt(stick / (n - 2))],
            ),
            *(
                Mistake(name, f"s is right. {advice}", [value, s])
                for name, advice, value in [
                    ("lengths for squares", "R² compares the sides' squares.", 1 - stick / longest),
                    ("left over for explained", "The first is the share left over.", 1 - share),
                    ("r for R²", "The first is the size of r. Square it.", np.sqrt(share)),
                    (
                        "longest side taken for a short one",
                        "17 is the triangle's longest side, opposite the right angle.",
                        longest**2 / (longest**2 + stick**2),
                    ),
                    (
                        "sides subtracted",
                        "The base is not 17 − 8. It is the squares of the sides that add up.",
                        (1 - stick / longest) ** 2,
                    ),
                ]
            ),
            *(
                Mistake(
                    "dimensions miscounted",
                    "R² is right. The plane of lines takes two of the 18 dimensions, and the "
                    "residuals have the rest.",
                    [share, stick / np.sqrt(count)],
                )
                for count in (n, n - 1)
            ),
            Mistake("s² for s", "R² is right. The second is s². Take its root.", [share, s**2]),
            *(
                Mistake(
                    "length shared out",
                    "R² is right. It is the stick's squared length that is shared among the "
                    "dimensions. Take the root afterwards.",
                    [share, value],
                )
                for value in (stick / (n - 2), np.sqrt(stick / (n - 2)))
            ),
        ],
    )


@exercise
def same_shadow() -> Construction:
    def fault(y: np.ndarray) -> Mistake | None:
        x = np.arange(1, 5)
        e = y - (2 + 3 * x)
        if abs(e.sum()) > 1e-6:
            return Mistake(
                "line moved",
                f"Your values' misses from 2 + 3x add up to {e.sum():g}, so that is not their "
                "least-squares line. Start from 5, 8, 11, 14, and go straight up from the "
                "floor.",
            )
        if abs(x @ e) > 1e-6:
            return Mistake(
                "line tilted",
                f"The misses from 2 + 3x add up to 0, but Σxe is {x @ e:g}. So the least-squares "
                f"slope is {lsq.fit(x, y).slope:g}, and not 3.",
            )
        if (share := lsq.fit(x, y).r_squared) >= 0.1 - 1e-9:
            return Mistake(
                "too near the floor",
                f"The line is right, but R² is {share:.3f}. Make the stick longer, and keep it "
                "upright.",
            )
        return None

    return Construction(
        fault,
        shape=(4,),
        hint="Find four residuals at right angles to both (1, 1, 1, 1) and (1, 2, 3, 4): try a "
        "symmetrical pattern. Any multiple of them keeps both right angles.",
        takeaway="Everything straight above a point has the same shadow. The line alone cannot "
        "tell you how well it fits.",
    )


@exercise
def second_fit() -> Choice:
    return Choice(
        "b",
        hint="The fitted values are a times the ones, plus b times x. What is their dot product "
        "with the residuals?",
        takeaway="The right angle comes from the fitting, so it is no evidence for the model.",
        mistakes=[
            Mistake(
                "right angle taken for evidence",
                "Did the normal equations ask whether the points follow a line? The nearest point "
                "of the floor is straight below y, wherever y is.",
                "a",
            ),
            Mistake(
                "residuals taken for noise",
                "That would be so for the true noise, which knows nothing of our line. But the "
                "residuals are what is left after the fit has removed all that it can.",
                "c",
            ),
            Mistake(
                "fitted values taken for y",
                "Against y itself the slope would be 1 − R², since y contains the residuals. The "
                "fitted values lie in the floor.",
                "d",
            ),
        ],
    )


@exercise
def parabola_gradient() -> Function:
    def gradient(columns: Callable, factor: Callable = lambda n: -2, bend: float = 1) -> Callable:
        """The `columns` of x, dotted with the residuals. With `bend=0` those are a line's."""

        def dot_products(x: np.ndarray, y: np.ndarray, a: float, b: float, c: float) -> np.ndarray:
            return factor(len(x)) * np.array(columns(x)) @ (y - (a + b * x + bend * c * x**2))

        return dot_products

    def powers(x: np.ndarray) -> list[np.ndarray]:
        return [x**0, x, x**2]

    def draw(rng: np.random.Generator) -> tuple[np.ndarray, ...]:
        n = int(rng.integers(4, 9))
        return draws.positive(rng, n) - 2, draws.values(rng, n), *draws.values(rng, 3)

    return Function(
        gradient(powers),
        examples=[([1, 2, 3], [4, 5, 15], 1, 1, 1)],
        draw=draw,
        tolerance=10 * SEARCHED,  # Enough for a gradient that is found by small nudges.
        hint="Raising b by h lowers each residual by h times x, and gave −2Σxe. By how much does "
        "raising c lower each residual?",
        takeaway="Each unknown has a column, and the ground is level where the residuals are "
        "at right angles to them all.",
        mistakes=[
            Mistake(
                "downhill for uphill",
                "Every sign is reversed. The gradient points uphill, and a residual is observed "
                "minus fitted.",
                gradient(powers, lambda n: 2),
            ),
            *(
                Mistake(
                    "factor of −2 missing",
                    "The dot products are right. Multiplying out (e − h)² puts −2 in front of "
                    "each.",
                    gradient(powers, lambda n, sign=sign: sign),
                )
                for sign in (1, -1)
            ),
            Mistake(
                "mean for sum",
                "This is the gradient of the mean of the squares. Ours is the sum, so do not "
                "divide by n.",
                gradient(powers, lambda n: -2 / n),
            ),
            Mistake(
                "line's residuals",
                "Your residuals are those of a + bx. The fitted values need their cx² too.",
                gradient(powers, bend=0),
            ),
            Mistake(
                "x changed for c",
                "The first two are right. 2x is how fast x² rises with x, but it is c that "
                "changes. What does c multiply?",
                gradient(lambda x: [x**0, x, 2 * x]),
            ),
            Mistake(
                "order reversed",
                "The right three numbers in the opposite order. Give the one for a first.",
                gradient(lambda x: powers(x)[::-1]),
            ),
            Mistake(
                "c left out",
                "These two are right. There are three unknowns, so the gradient has three parts.",
                gradient(lambda x: powers(x)[:2]),
            ),
        ],
    )


@exercise
def rate_limits() -> Number:
    x = np.array([1, 2, 2, 4])
    curvature = x @ x

    def rates(c: float, shrinks_by: float = 100) -> list[float]:
        return [1 / (2 * c), 1 / c, shrinks_by / c]

    return Number(
        rates(curvature),
        hint="The curvature c is what multiplies b² in the loss. A step multiplies the distance "
        "from the bottom by 1 − 2c × rate. When is that 0, and when is it −1?",
        takeaway="A learning rate has units. One that suits metres may be useless for centimetres.",
        mistakes=[
            Mistake(
                "curvature scaled like x",
                "The first two are right. The curvature is made of the squares of x, so it "
                "changes by more than x does.",
                rates(curvature, 10),
            ),
            *(
                Mistake(
                    "limit scaled the wrong way",
                    "The first two are right. Smaller values of x make a gentler bowl, which "
                    "allows a larger rate.",
                    rates(curvature, factor),
                )
                for factor in (0.1, 0.01)
            ),
            Mistake(
                "units thought not to matter",
                "The first two are right. The best fitted values stay the same, but the bowl over "
                "b does not. Work out its curvature again.",
                rates(curvature, 1),
            ),
            Mistake(
                "factor of 2 missing",
                "Each is twice too large. The gradient of cd² is 2cd.",
                rates(curvature / 2),
            ),
            Mistake(
                "mean for sum",
                "These suit the mean of the squares. Ours is the sum, whose bowl is n times as "
                "steep.",
                rates(curvature / len(x)),
            ),
            Mistake(
                "summed before squaring",
                "Square each x, and then add them up.",
                rates(x.sum() ** 2),
            ),
            Mistake(
                "intercept's column counted",
                "n + Σx² belongs to a line with an intercept. Here b is the only unknown.",
                rates(len(x) + curvature),
            ),
            Mistake(
                "first two swapped",
                "The rate that lands at the bottom is the smaller. At the limit, a step goes "
                "twice as far, to the same height on the other side.",
                [1 / curvature, 1 / (2 * curvature), 100 / curvature],
            ),
        ],
    )


def _heights() -> tuple[np.ndarray, np.ndarray]:
    return tuple(lsq.load("galton")[["midparent_inches", "child_inches"]].to_numpy().T)


def _descend(x: np.ndarray, y: np.ndarray, rate: float, steps: int) -> np.ndarray:
    columns, line = np.array([np.ones(len(x)), x]), np.zeros(2)
    for _ in range(steps):
        line += 2 * rate * columns @ (y - line @ columns)
    return line


@exercise
def stalled_descent() -> Number:
    parents, child = _heights()
    (a, b), best = _descend(parents, child, 1e-7, 1000), lsq.fit(parents, child)
    return Number(
        [7, b],
        places=2,
        hint="Loop over k from 1 to 9, and print `descend(parents, child, 10.0**-k, 20)`. A search "
        "that diverges gives enormous numbers.",
        takeaway="It has all but stopped. Is it at the bottom? Ask `lsq.fit(parents, child)`.",
        mistakes=[
            Mistake(
                "rate for k",
                "The slope is right. Give k itself, and not the rate.",
                [1e-7, b],
            ),
            Mistake(
                "k negative", "The slope is right. The rate is 10⁻ᵏ, so k is above 0.", [-7, b]
            ),
            *(
                Mistake(
                    "rate too cautious",
                    "That rate is safe, but so is a larger one.",
                    [k, _descend(parents, child, 10.0**-k, 1000)[1]],
                )
                for k in (8, 9, 10)
            ),
            Mistake(
                "best slope for the slope reached",
                "k is right. That slope is where the descent ought to end. Give where it really "
                "is after 1,000 steps.",
                [7, best.slope],
            ),
            Mistake(
                "intercept for slope",
                "k is right. `descend` returns the intercept first, and then the slope.",
                [7, a],
            ),
            Mistake(
                "x and y swapped",
                "k is right. That slope predicts the parents from the child.",
                [7, _descend(child, parents, 1e-7, 1000)[1]],
            ),
        ],
    )


@exercise
def centred_descent() -> Number:
    parents, child = _heights()
    mean, spread, rate, steps = parents.mean(), parents.std(), 0.00025, 10
    height, b = _descend(parents - mean, child, rate, steps)
    b_of_z = _descend((parents - mean) / spread, child, rate, steps)[1] / spread
    return Number(
        [height - b * mean, b],
        places=2,
        hint="The descent gives ŷ = height + b × (x − x̄). Multiply out the bracket, and see what "
        "is left when x is 0.",
        takeaway="Ten steps have done what a thousand could not, on the same points and the same "
        "loss.",
        mistakes=[
            Mistake(
                "not turned back",
                "The slope is right. Your first number is the line's height at the mean of x. "
                "The intercept is its height at x = 0.",
                [height, b],
            ),
            Mistake(
                "added for subtracted",
                "The slope is right. From the mean back to x = 0 the line falls, so subtract b x̄.",
                [height + b * mean, b],
            ),
            Mistake(
                "best line for the line reached",
                "This is the least-squares line itself. Ten steps come near it: give where they "
                "end.",
                lsq.fit(parents, child).coef,
            ),
            Mistake(
                "rounded slope",
                "The slope multiplies a mean near 70, so its rounding shows. Use all its digits.",
                [height - round(b, 2) * mean, b],
            ),
            Mistake(
                "standardised for centred",
                "You divided by the spread too. That is good practice, but takes other steps. "
                "Here, only subtract the mean.",
                [height - b_of_z * mean, b_of_z],
            ),
            *(
                Mistake(
                    "y centred too",
                    "Centre only the parents' heights, and leave the children's as they are.",
                    [level, b],
                )
                for level in (0, -b * mean)
            ),
            Mistake(
                "mean for the height reached",
                "The slope is right. You took the children's mean for the line's height at x̄. "
                "Use the height that `descend` reaches with the children's heights as they are.",
                [child.mean() - b * mean, b],
            ),
        ],
    )
