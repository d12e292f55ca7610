"""Lesson 6: shorten a point's error bar and it pulls the line."""

from typing import Any

import numpy as np

from leastsq_helpers.drawing import (
    Handles,
    Labels,
    Reading,
    Scene,
    Segments,
    Toggle,
    Variable,
    round_step,
)
from leastsq_helpers.fitting import fit
from leastsq_helpers.widgets.parts.cloud import Cloud
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.fits import fitted_curve, weighted_slope
from leastsq_helpers.widgets.parts.shares import percent

MOST_POINTS = 15


class ErrorBars(Explorable):
    """Points with bars of ± sigma, and on request each one's share of the total weight."""

    def __init__(
        self, x: Any, y: Any, sigma: Any, *, x_label: str | None = None, y_label: str | None = None
    ) -> None:
        self.cloud = cloud = Cloud(x, y, x_label, y_label, sigma)
        if cloud.sigma is None or len(cloud.x) > MOST_POINTS:
            raise ValueError(f"Error bars need a sigma, and at most {MOST_POINTS} points.")
        cloud.hold(cloud.y - cloud.sigma, cloud.y + cloud.sigma, pad=0.15)
        step = round_step(min(cloud.y_axis.span / 300, cloud.sigma.min() / 2))  # Never reaches 0.
        self.sigma = Variable("sigma", cloud.sigma, 2 * step, cloud.y_axis.span, step)
        self.show_shares = Toggle("Show the shares of the weight")
        super().__init__(self.sigma, controls=[self.show_shares])

    def scene(self) -> Scene:
        cloud, sigma = self.cloud, self.sigma
        x, y, weights = cloud.x, cloud.y, 1 / sigma**2
        weighted, cap = fit(x, y, sigma=sigma.value), cloud.x_axis.span / 120
        shares = Labels(
            x,
            np.maximum(y - sigma, cloud.y_axis.at(0.09)),
            texts=[percent(share, 1) for share in weights / weights.sum()],
            side="below",
            colour="blue",
        )
        panel = cloud.panel(
            fitted_curve(cloud.best, cloud.x_axis, name="ordinary line"),
            fitted_curve(weighted, cloud.x_axis),
            Segments(x, y - sigma, x, y + sigma, width=1.5),
            *(Segments(x - cap, end, x + cap, end, width=1.5) for end in (y - sigma, y + sigma)),
            cloud.points(),
            Handles(x, y + sigma, up={sigma: 1}, label="Top of error bar"),
            *([shares] if self.show_shares.value else []),
            title="Each bar reaches one σ above its point and one below",
        )
        return Scene(
            f"{cloud.description} with error bars, the ordinary line and the weighted line.",
            [panel],
            [
                Reading("Ordinary slope", cloud.slope_text(cloud.best.slope)),
                weighted_slope(weighted, cloud),
            ],
        )
