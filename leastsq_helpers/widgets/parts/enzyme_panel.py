"""The axes on which lesson 10 draws the enzyme's rates."""

import numpy as np

from leastsq_helpers.drawing import Axis

CONCENTRATION = Axis(-0.03, 1.15, "Concentration (ppm)")
RATE = Axis(0, 250, "Rate (counts/min²)")
GRID = CONCENTRATION.high * np.linspace(0, 1, 161) ** 2  # closest where the curve bends
