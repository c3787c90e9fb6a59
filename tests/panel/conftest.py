import pytest

from tests.panel.stand_in import asker, bidding  # noqa: F401


class Finger:
    """Presses the real keys of a panel that is being drawn, on the test's clock."""

    def __init__(self, panel, clock):
        self.panel, self.clock = panel, clock

    def wait(self, seconds):
        self.panel.picture()
        self.clock.now += seconds

    def press(self, key, after=2.0, **how):
        """`key` is a number or a label."""
        self.wait(after)
        labels = [each and each.label for each in self.panel.screen().keys]
        self.panel.press(key if isinstance(key, int) else labels.index(key), at=self.clock.now, **how)


@pytest.fixture
def finger(panel, clock):
    return Finger(panel, clock)
