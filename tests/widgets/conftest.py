import pytest

from leastsq_helpers.drawing import Note, Reading


@pytest.fixture
def readings():
    """What an explorable has sent to the page, as {label: text}."""
    return lambda shown: {
        r.label: str(r.text) for r in shown.showing.readouts if isinstance(r, Reading)
    }


@pytest.fixture
def notes():
    return lambda shown: " ".join(r.text for r in shown.showing.readouts if isinstance(r, Note))
