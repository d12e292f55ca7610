"""What someone who writes an explorable, or links to one, is told when it goes wrong."""

import pytest

from leastsq_helpers import explore
from leastsq_helpers.drawing import Button, Curve, Note, Reading, Scene, Variable, brief
from leastsq_helpers.widgets.parts.explorable import Explorable
from tools.lessons import act, drag


class Made(Explorable):
    def __init__(self, read, *names):
        self.read, self.k = read, Variable("k", 1, 0, 2, 0.1)
        others = (Variable(name, 1, 0, 2, 0.1) for name in names)
        super().__init__(self.k, *others, controls=[Button("Fail", lambda: {}["key"])])

    def scene(self):
        return Scene("", [], [self.read(self.k)])


def test_an_error_met_by_hand_is_shown_in_the_picture_until_it_passes():
    shown = Made(lambda k: Reading("Inverse", brief(1 / k.value)))
    with pytest.raises(ZeroDivisionError):
        drag(shown, shown.k, 0)
    assert "ZeroDivisionError" in shown.showing.spoken()
    drag(shown, shown.k, 2)
    assert shown.showing.spoken() == "Inverse: 0.5."
    with pytest.raises(KeyError):
        act(shown, "press", 0, 0)
    assert "KeyError" in shown.showing.spoken()


def test_a_reading_takes_a_bare_formula():
    assert Made(lambda k: Reading("Third", k / 3)).parts()["spoken"] == "Third: 0.3333."


@pytest.mark.parametrize(
    ("read", "names", "message"),
    [
        (lambda k: Reading("", Variable("lost", 1, 0, 1, 1)), [], "'lost' must be passed"),
        (lambda k: Note(""), ["k"], "both called 'k'"),
        (lambda k: Note(""), ["open"], "Rename"),
        (lambda k: Note(brief(k)), [], "in a Reading"),
        (lambda k: Reading("", f"{brief(k)} cm"), [], "Join it with"),
        (lambda k: Curve(0, 0, colour="red"), [], "blue, orange"),
    ],
)
def test_a_slip_is_named(read, names, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Made(read, *names).widget.close()


def test_a_linked_value_is_kept_whole_and_within_its_limits():
    shown = explore.Intervals()
    for given, taken in [(0, 5), (7.6, 8), (1000, 100)]:
        shown.widget.n = given
        assert shown.n.value == shown.widget.n == taken
