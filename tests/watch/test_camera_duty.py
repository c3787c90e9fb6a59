from contextlib import closing

import pytest

from companion.access.rights import Actor, Right
from companion.actions.dispatch import dispatch
from companion.actions.party import SwitchCamera
from companion.settings import Settings
from companion.station import open_station
from tests.support import PIN, Guest, StillCamera
from vision.cameras.listing import CameraChoice
from web import create_app


def test_only_the_owner_opens_a_webcam_and_any_guest_can_stop_it_for_good(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPANION_PIN", PIN)
    monkeypatch.setattr("companion.actions.camera.list_cameras", lambda: [CameraChoice("usb:0", "Lid")])
    with closing(open_station(tmp_path, Settings(), StillCamera)) as station:
        guest, wanted = Guest(create_app(station, None).test_client()), {"source": "usb:0"}
        assert guest.post("/page/camera/source", json=wanted).status_code == 403
        for source, status in (("http://127.0.0.1/video", 400), ("usb:0", 200)):
            asked = guest.post("/page/camera/source", json={"source": source}, headers={"X-Owner-Pin": PIN})
            assert asked.status_code == status
        assert station.vision.source == "usb:0"
        dispatch(station, Actor(Right.GUEST, "panel"), SwitchCamera(on=False))
        assert station.vision.source == "none"
    with closing(open_station(tmp_path, Settings(), StillCamera)) as station:
        assert station.vision.source == "none"


def test_a_job_cannot_be_given_with_the_tables_lock_held(station):
    with station.table.lock:
        station.table.refresh()
        with pytest.raises(RuntimeError, match="lock"):
            station.jobs.call(lambda loop: None)
    assert station.jobs.call(lambda loop: 1) == 1
