"""Fitting lines, polynomials, planes and curves.

Start with `line.py`, which is the whole idea on one page. Then, as you please:

fitter.py       `fit` and `fit_curve`, which join the rest together
straight.py     puts your numbers into `line.py`, in units that lose no digits
linear.py       polynomials and planes, which `squared.py` solves
absolute.py     the least-absolute line; `programs.py` does the other fits that have no formula
both_errors.py  a line with errors in x as well as in y
curved.py       any curve, by fitting a line again and again
solution.py     what every kind of fit must find; `result.py` works out all else from that
checking/       no mathematics: turning what was given into numbers, or saying why not
"""

from leastsq_helpers.fitting.arithmetic import ROUNDING, Array
from leastsq_helpers.fitting.estimates import Estimate
from leastsq_helpers.fitting.fitter import fit, fit_curve
from leastsq_helpers.fitting.losses import total_loss
from leastsq_helpers.fitting.result import Fit

__all__ = ["ROUNDING", "Array", "Estimate", "Fit", "fit", "fit_curve", "total_loss"]
