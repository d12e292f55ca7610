"""A figure of a fit beside its residuals."""

from typing import Any

import numpy as np

from leastsq_helpers.drawing import Scene
from leastsq_helpers.studies.residuals import beyond_rounding
from leastsq_helpers.widgets.parts.cloud import Cloud
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.fits import fitted_curve
from leastsq_helpers.widgets.parts.residuals import residual_panel


class ResidualPlot(Explorable):
    """The least-squares line, and what it leaves."""

    def __init__(
        self, x: Any, y: Any, *, x_label: str | None = None, y_label: str | None = None
    ) -> None:
        self.cloud = Cloud(x, y, x_label, y_label)
        super().__init__()

    def scene(self) -> Scene:
        cloud = self.cloud
        residuals = beyond_rounding(cloud.best.residuals, cloud.x, cloud.y)
        points, reach = cloud.points(y=residuals[cloud.drawn]), np.abs(residuals).max()
        return Scene(
            f"{cloud.description} with the least-squares line, beside the residual plot.",
            [
                cloud.panel(
                    fitted_curve(cloud.best, cloud.x_axis), cloud.points(), title="The fit"
                ),
                residual_panel(cloud.x_axis, points, reach, "Residual", "What it leaves"),
            ],
            cloud.notes(),
        )
