"""Lesson 4: r and R² depend on the residuals."""

from typing import Any

from leastsq_helpers.drawing import Curve, Reading, Scene, Segments, Variable, brief, to_step
from leastsq_helpers.fitting import fit, total_loss
from leastsq_helpers.studies.association import correlation
from leastsq_helpers.widgets.parts.cloud import Cloud
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.fits import fitted_curve

MOST_STRETCH = 2


class Correlation(Explorable):
    """Stretch or shrink every residual. The line stays, and r changes."""

    def __init__(
        self, x: Any, y: Any, *, x_label: str | None = None, y_label: str | None = None
    ) -> None:
        self.cloud = cloud = Cloud(x, y, x_label, y_label)
        if cloud.y.min() == cloud.y.max():
            raise ValueError("All the values of y are equal, so there is no correlation to show.")
        cloud.hold(cloud.best.fitted + MOST_STRETCH * cloud.best.residuals, pad=0.03)
        self.stretch = Variable("stretch", 1, 0, MOST_STRETCH, 0.01, "Multiply every residual by")
        super().__init__(self.stretch)

    def scene(self) -> Scene:
        cloud, best, mean = self.cloud, self.cloud.best, self.cloud.y.mean()
        x, fitted = cloud.x[cloud.drawn], best.fitted[cloud.drawn]
        drawn = fitted + self.stretch * best.residuals[cloud.drawn]
        y = best.fitted + self.stretch.value * best.residuals
        refit, total = fit(cloud.x, y), total_loss(y - mean)
        level = Curve(cloud.x_axis.ends, mean, colour="grey", width=2.5, name="mean of y")
        points, left = cloud.points(y=drawn, radius=3), refit.total_loss
        return Scene(
            f"{cloud.description} twice, with sticks from the mean and from the fitted line.",
            [
                cloud.panel(
                    Segments(x, mean, x, drawn, colour="grey"), level, points, title="Ignoring x"
                ),
                cloud.panel(
                    Segments(x, fitted, x, drawn, colour="green"),
                    fitted_curve(best, cloud.x_axis),
                    points,
                    title="Using the line",
                ),
            ],
            [
                Reading("Squared loss, ignoring x", brief(total)),
                Reading("Squared loss, using the line", brief(left, noise=1e-12 * total)),
                Reading("R², the share removed", to_step(refit.r_squared, 0.01)),
                Reading("Correlation r", to_step(float(correlation(cloud.x, y)), 0.01)),
                *cloud.notes(),
            ],
        )
