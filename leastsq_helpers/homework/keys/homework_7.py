"""Homework 7: a screening rule."""

from typing import Any

import numpy as np

import leastsq_helpers as lsq
from leastsq_helpers.homework import Choice, Construction, Function, Mistake, Number, exercise
from leastsq_helpers.studies.screening import Tally, tally

PEOPLE = [
    ([100, 120, 130, 140, 150, 160, 90], [False, True, False, True, False, True, False], 140),
    ([1, 2, 3, 4], [True, False, False, True], 2),
]
COLUMNS = ["midparent_inches", "male"]
AT_THRESHOLD = "Someone whose score equals the threshold is referred too."


def _people(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray, float]:
    """Some are ill and some well, and somebody scores exactly the threshold."""
    n = rng.integers(8, 17)
    scores = 140 + rng.integers(-6, 7, n) / rng.choice([0.1, 1, 100])
    return scores, rng.permutation(n) < rng.integers(3, n - 2), rng.choice(scores)


@exercise
def two_scores() -> Number:
    base = 40 + 0.8 * np.array([50, 60]) + 1.2 * np.array([30, 25])
    return Number(
        base + 5 * np.array([0, 1]),
        places=3,
        hint="The indicator `female` is 0 for the man and 1 for the woman.",
        takeaway="An indicator's coefficient is a step, added for one group and not the other.",
        mistakes=[
            Mistake(
                "indicator reversed",
                "You added the 5 to the man's score. `female` is 1 for a woman.",
                base + [5, 0],
            ),
            Mistake("indicator always 1", "For the man, `female` is 0, and 5 × 0 = 0.", base + 5),
            Mistake("indicator left out", "The woman's score has one more term.", base),
            Mistake("intercept left out", "Everyone starts from the 40.", base - 40 + [0, 5]),
        ],
    )


@exercise
def indicator() -> Function:
    def draw(rng: np.random.Generator) -> tuple[np.ndarray, str]:
        """Some labels lie inside others, and the category is always somebody's."""
        labels = rng.choice(["north", "north-east", "east", "south"], rng.integers(4, 10))
        return labels, rng.choice(labels)

    return Function(
        lambda labels, category: labels == category,
        examples=[
            (["male", "female", "female"], "female"),
            (["red", "green", "blue"], "red"),
            (["male", "female", "female"], "male"),
        ],
        draw=draw,
        hint="`labels == category` compares every label at once. `.astype(int)` makes "
        "that 1s and 0s.",
        takeaway="A word has become a column of numbers, and least squares can take it from there.",
        mistakes=[
            Mistake(
                "indicator reversed",
                "Your 1s and 0s have changed places. The 1s mark the chosen category.",
                lambda labels, category: labels != category,
            ),
            Mistake(
                "count for column",
                "This counts the matches. An indicator column has one number for each person.",
                lambda labels, category: np.sum(labels == category),
            ),
            *(
                Mistake(
                    "part of a word",
                    '`in` also finds a word inside another: "male" is in "female". Use `==`.',
                    slip,
                )
                for slip in (
                    lambda labels, category: [category in label for label in labels],
                    lambda labels, category: [label in category for label in labels],
                )
            ),
            Mistake(
                "category fixed",
                'Your function always looks for "female". Use its argument, `category`.',
                lambda labels, category: labels == "female",
            ),
        ],
    )


@exercise
def three_rates() -> Number:
    table = Tally(true_positives=40, false_positives=285, false_negatives=10, true_negatives=665)
    right = 100 * np.array([table.sensitivity, table.specificity, table.predictive_value])
    return Number(
        right,
        places=1,
        hint="Each has its own denominator: everyone ill, everyone well, and everyone referred.",
        takeaway="The rule finds most of the ill, and yet most of those it refers are well.",
        mistakes=[
            Mistake(
                "fraction for percentage", "These are fractions. Multiply by 100.", right / 100
            ),
            Mistake(
                "false alarms for specificity",
                "Your second number is the share of the well who are referred. Specificity is the "
                "share who are not.",
                [right[0], 100 - right[1], right[2]],
            ),
            Mistake(
                "sensitivity and predictive value swapped",
                "Sensitivity is a share of the ill. The predictive value is a share of "
                "the referred.",
                right[::-1],
            ),
            Mistake(
                "divided by everyone",
                "You divided by all 1,000 people. Each rate is a share of one row or one column.",
                np.array([40, 665, 40]) / 10,
            ),
        ],
    )


@exercise
def sensitivity() -> Function:
    return Function(
        lambda *call: tally(*call).sensitivity,
        examples=PEOPLE,
        draw=_people,
        hint="`scores[ill]` keeps the scores of the ill. The mean of an array of True and False is "
        "the fraction that are True.",
        takeaway="Sensitivity looks only at the ill, so referring everybody would make it perfect.",
        mistakes=[
            Mistake(
                "threshold itself left out",
                f"{AT_THRESHOLD} Use `>=`.",
                lambda scores, ill, threshold: tally(scores, ill, threshold + 1e-6).sensitivity,
            ),
            Mistake(
                "predictive value for sensitivity",
                "You divided by the number referred. Divide by the number who are ill.",
                lambda *call: tally(*call).predictive_value,
            ),
            Mistake(
                "divided by everyone",
                "You divided by the number of people. Divide by the number who are ill.",
                lambda scores, *rest: tally(scores, *rest).true_positives / len(scores),
            ),
            Mistake(
                "percentage for fraction",
                "This is a percentage. Return a fraction between 0 and 1.",
                lambda *call: 100 * tally(*call).sensitivity,
            ),
        ],
    )


@exercise
def specificity() -> Function:
    return Function(
        lambda *call: tally(*call).specificity,
        examples=PEOPLE,
        draw=_people,
        starter='''
def specificity(scores, ill, threshold):
    """The fraction of the well who are not referred."""
    cleared = scores < threshold
    well = ~ill
    return np.sum(cleared & well) / np.sum(cleared)''',
        hint="Read the docstring: the fraction *of whom*? That group belongs in the denominator.",
        takeaway="The well who are cleared, and the cleared who are well, are different fractions.",
        mistakes=[
            Mistake(
                "divided by the cleared",
                "This is the fraction of the cleared who are well, which is another question.",
                lambda scores, ill, t: np.sum((scores < t) & ~ill) / np.sum(scores < t),
            ),
            Mistake(
                "false alarms for specificity",
                "This is the fraction of the well who are referred. You want those who are not.",
                lambda *call: 1 - tally(*call).specificity,
            ),
            Mistake(
                "threshold itself cleared",
                f"{AT_THRESHOLD} Keep `<`.",
                lambda scores, ill, threshold: tally(scores, ill, threshold + 1e-6).specificity,
            ),
        ],
    )


@exercise
def flattering_table() -> Construction:
    def fault(counts: np.ndarray) -> Mistake | None:
        if (counts < 0).any() or (counts % 1).any():
            return Mistake("not counts", "These count people, so use whole numbers, 0 or more.")
        found, missed, alarms, cleared = map(int, counts)
        if found + missed != 40 or alarms + cleared != 960:
            return Mistake(
                "wrong totals",
                f"You have {found + missed} ill and {alarms + cleared} well. The first two counts "
                "must total 40, and the last two 960.",
            )
        if (rate := Tally(found, alarms, missed, cleared).sensitivity) > 0.1:
            return Mistake("finds too many", f"Its sensitivity is {rate:.1%}. Make it 10% or less.")
        if found + cleared < 950:
            return Mistake(
                "wrong too often",
                f"It is right about {found + cleared} people, and needs 950. Which count could "
                "you cut without finding any more of the ill?",
            )
        return None

    return Construction(
        fault,
        shape=(4,),
        hint="How often is a rule right if it never refers anybody?",
        takeaway="When an illness is rare, a rule can be right nearly always and help nobody.",
    )


@exercise
def fair_comparison() -> Choice:
    return Choice(
        "d",
        hint="Could adding a column ever raise the least sum of squares on the training people?",
        takeaway="A rule is for people it has not met, so those are the people to try it on.",
        mistakes=[
            Mistake(
                "training error trusted",
                "Least squares could give the 30 new columns coefficients of zero, so they can "
                "never raise the training loss. Even random numbers would lower it.",
                "a",
            ),
            Mistake(
                "more columns trusted",
                "Each extra coefficient is another chance to fit the training people's noise.",
                "b",
            ),
            Mistake(
                "test people used for fitting",
                "Once a rule is fitted to the test people, they are training people, and the "
                "longer rule again cannot lose.",
                "c",
            ),
        ],
    )


def _families() -> tuple[Any, Any, Any]:
    """Everyone, the training people and the test people."""
    table = lsq.load("galton")
    table["male"] = (table.sex == "male").astype(int)
    even = table.groupby("family").ngroup() % 2 == 0
    return table, table[even], table[~even]


def _rule(people: Any) -> Any:
    return lsq.fit(people[COLUMNS], people.child_inches)


@exercise
def height_rule() -> Number:
    everyone, training, test = _families()
    right = _rule(training).coef
    return Number(
        right,
        places=2,
        hint="`lsq.fit` takes several columns at once: `training[columns]`. Then ask for `.coef`.",
        takeaway="At the same mid-parent height, the rule puts a son over five inches taller.",
        mistakes=[
            Mistake(
                "fitted to everyone",
                "You fitted to all the children, which leaves nobody for a fair test.",
                _rule(everyone).coef,
            ),
            Mistake(
                "fitted to the test people", "Fit to `training`, not `test`.", _rule(test).coef
            ),
            Mistake(
                "intercept left out",
                "These are the last two. The intercept comes before them.",
                right[1:],
            ),
        ],
    )


@exercise
def tall_rates() -> Number:
    everyone, training, test = _families()

    def rates(people: Any, tall: float = 70) -> np.ndarray:
        scores = _rule(training).predict(people[COLUMNS])
        tables = [tally(scores, people.child_inches >= tall, threshold) for threshold in (70, 68)]
        return 100 * np.ravel([[table.sensitivity, table.specificity] for table in tables])

    right = rates(test)
    return Number(
        right,
        places=0,
        hint="The scores are `rule.predict(test[columns])`, and `test.child_inches >= 70` "
        "plays the "
        "part of `ill` at both thresholds. Then use your own two functions.",
        takeaway="The threshold need not be the height you are looking for. It is yours to choose.",
        mistakes=[
            Mistake(
                "fraction for percentage", "These are fractions. Multiply by 100.", right / 100
            ),
            Mistake(
                "judged on the training people",
                "These are for the training people. Judge the rule on `test`.",
                rates(training),
            ),
            Mistake(
                "judged on everyone",
                "These include the training people. Judge the rule on `test`.",
                rates(everyone),
            ),
            Mistake(
                "tall redefined",
                "Only the threshold moves to 68. Tall still means 70 inches or more.",
                [*right[:2], *rates(test, tall=68)[2:]],
            ),
            Mistake(
                "> for >=",
                "A child of exactly 70 inches counts as tall. Use `>=`.",
                rates(test, tall=70.001),
            ),
            Mistake(
                "grouped by rate",
                "The right four numbers, in another order. Give both for 70, then both for 68.",
                right[[0, 2, 1, 3]],
            ),
        ],
    )
