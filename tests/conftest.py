import os
from pathlib import Path

import pytest
from hypothesis import settings

from companion.panel import Panel
from companion.settings import Settings
from companion.station import open_station
from tests.support import CODE, NAMES, PIN, Clock, Guest, StillCamera
from web import create_app

pytest_plugins = ["tests.browser.fixtures"]

os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("the outside test data is not in ../shared/data")
    return SHARED_DATA


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """A test that misses the outside data although it is there has lost its way, and must not pass unseen."""
    report = yield
    if report.skipped and SHARED_DATA.is_dir() and "shared" in str(report.longrepr[-1]):
        report.outcome, report.longrepr = (
            "failed",
            f"Skipped, but {SHARED_DATA} is there: {report.longrepr[-1]}",
        )
    return report


@pytest.fixture(autouse=True)
def _no_listener_fails(caplog):
    """The table logs a listener's exception and goes on, which would hide it from a test."""
    yield
    failed = [record for record in caplog.get_records("call") if record.name == "companion.table.table"]
    assert not [record.exc_text for record in failed if record.exc_info]


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch, tmp_path):
    """No test reads or writes the user's data folder."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("COMPANION_CODE", CODE)
    monkeypatch.delenv("COMPANION_DATA", raising=False)
    monkeypatch.delenv("COMPANION_PIN", raising=False)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def station(tmp_path, clock):
    station = open_station(tmp_path / "data", Settings(camera="none"), StillCamera, clock)
    station.access.set_pin(PIN)
    yield station
    station.close()


@pytest.fixture
def table(station):
    return station.table


@pytest.fixture
def chimera(table):
    """The table, with a game of Chimera just started."""
    table.start("chimera", NAMES, {})
    return table


@pytest.fixture
def panel(station, clock):
    return Panel(station, clock)


@pytest.fixture
def app(station, panel):
    return create_app(station, panel)


@pytest.fixture
def guest(app):
    return Guest(app.test_client())


@pytest.fixture
def owner(app):
    client = app.test_client()
    client.environ_base["HTTP_X_OWNER_PIN"] = PIN
    return Guest(client)
