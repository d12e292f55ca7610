"""Fitting lines, polynomials, planes and curves.

Start with `line.py`, which is the whole idea on one page. `fitter.py` has `fit` and `fit_curve`.
Each finds a `Solution` (`solution.py`), of one of these kinds:

straight.py     `line.py`, in the units of `basis.py`, which lose no digits
linear.py       polynomials and planes (`squared.py`), and other losses (`absolute.py`)
both_errors.py  a line with errors in x as well as in y
curved.py       any curve: `search.py` chooses starts, and `valley.py` goes down from each

`result.py` works out all else from that, with `estimates.py` and `diagnostics.py`. There is no
mathematics in `checking/`, which turns what was given into numbers, or says why not.
"""

from leastsq_helpers.fitting.arithmetic import ROUNDING, Array
from leastsq_helpers.fitting.estimates import Estimate
from leastsq_helpers.fitting.fitter import fit, fit_curve
from leastsq_helpers.fitting.losses import total_loss
from leastsq_helpers.fitting.result import Fit

__all__ = ["ROUNDING", "Array", "Estimate", "Fit", "fit", "fit_curve", "total_loss"]
