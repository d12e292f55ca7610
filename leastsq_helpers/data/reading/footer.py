"""Find the remarks, and the rows such as Mean and SD, that follow a table."""

import re
from collections import Counter
from itertools import takewhile

from leastsq_helpers.data.reading.cells import Rows
from leastsq_helpers.data.reading.job import Job
from leastsq_helpers.data.reading.messages import Remedy, TableError, listing, quote
from leastsq_helpers.data.reading.shape import Shape, breadth

_STATISTIC = (
    r"(?:grand |sub-?)?totals?|sum|summe|gesamt|mean|average|avg|mittelwert|moyenne|median|variance"
    r"|st(?:andar)?d?\.? ?(?:dev(?:iation)?|err(?:or)?)|std"
)
# These labels can mean nothing else, alone or as in "Total (all)" and "Mean ± SD"...
_SUMMARY = re.compile(rf"(?:{_STATISTIC})\.?(?: ?[(\[±].*)?:?", re.IGNORECASE)
# ...but Max may be a person, SD a state, and "Total fat" a row like any other.
_PERHAPS_SUMMARY = re.compile(
    rf"(?:\w+ )?(?:{_STATISTIC})s?\b(?! ?\d).*|(?:overall|Σ"
    r"|min(?:imum)?|max(?:imum)?|range|count|n|var|s\.?d|s\.?e(?:\.?m)?"
    r"|mode|cv|iqr|q[13]|(?:95 ?% ?)?ci|skew(?:ness)?|kurtosis)[.:]?",
    re.IGNORECASE,
)


def find_footer(rows: Rows, shape: Shape, job: Job) -> list[int]:
    """The remarks and summaries that end the table. Of any other summary, the student is asked."""
    labels = {n: row[0] or next(filter(None, row)) for n, row in rows.items()}
    for n in list(rows)[-3:]:  # A label may also stand to the right.
        lone = [
            c for c in rows[n] if _SUMMARY.fullmatch(c) and sum(c in r for r in rows.values()) < 2
        ]
        labels[n] = lone[0] if lone else labels[n]
    counts = Counter(labels.values())
    # A label that is used again, as n is in a column of y and n, is a category.
    perhaps = {
        label
        for label in filter(_PERHAPS_SUMMARY.fullmatch, counts)
        if label not in job.keep and (counts[label] == 1 or _SUMMARY.fullmatch(label))
    }
    if len(perhaps) == len(counts):
        return []

    def is_footer(n: int) -> bool:
        row, strays = rows[n], shape.strays(rows[n])
        if labels[n] in perhaps:
            is_sure = counts[labels[n]] == 1 and labels[n] == next(filter(None, row))
            return labels[n] in strays or (is_sure and bool(_SUMMARY.fullmatch(labels[n])))
        if breadth(row) <= 2 and n - 1 not in rows and strays:  # such as "slope, 2.5", set apart
            return True
        is_remark = len(row) < shape.length or [labels[n]] == strays == list(filter(None, row))
        return is_remark and shape.width > 1 and not shape.values(row)

    def is_odd(n: int) -> bool:
        is_quartile = labels[n] in ("25%", "50%", "75%") and bool(perhaps)
        return is_footer(n) or labels[n] in perhaps or bool(shape.strays(rows[n])) or is_quartile

    odd = [] if job.last_row else list(takewhile(is_odd, reversed(list(rows)[1:])))[::-1]
    footer = odd[next((i for i, n in enumerate(odd) if is_footer(n)), len(odd)) :]
    suspects = [n for n in rows if labels[n] in perhaps and n not in footer]
    if doubtful := [n for n in suspects if n in odd or _SUMMARY.fullmatch(labels[n])]:
        names, which = [*dict.fromkeys(labels[n] for n in doubtful)], listing(doubtful, "row")
        raise TableError(
            f"Row {doubtful[0]} ({quote(names[0])}) may be data, or may sum up other rows.",
            Remedy("skip_rows", doubtful, f"{which} should be left out"),
            Remedy("keep", names, f"{which} should count as data"),
            row=doubtful[0],
        )
    return footer
