"""The camera's process, and the table that supervises it."""

import os
import signal
import sys
import threading

import cv2
import numpy as np
import pytest

from benchmarks.service_parts import NAMES, Service, process_status, wait_until
from companion.simulator.arms import Arm
from companion.simulator.stage import Stage, edge_point
from companion.storage.preferences import DEFAULT_AREA
from tests.support import Clock
from vision.process import jobs, supervisor, worker
from vision.process.assignments import Cards
from vision.process.messages import CameraFault, CameraSetup, Health, Movement, Orders, Sighting
from vision.process.supervisor import Call, CameraProcess
from vision.process.worker import Worker
from vision.scenes.observations import CardReading

PI = CameraSetup("pi", 60)
BLANK = cv2.imencode(".png", np.zeros((90, 90), np.uint8))[1].tobytes()


class Blind:
    """An assignment and its reader, which does `meanwhile` and sees nothing."""

    def __init__(self, meanwhile=lambda: None):
        self.meanwhile = meanwhile

    def reader(self):
        return self

    def look(self, grab, area):
        frame = grab()
        self.meanwhile()
        return CardReading(), frame


def faults(reports):
    return [report.fault and report.fault.code for report in reports if isinstance(report, Health)]


class Staged:
    """A worker that watches a stage."""

    def __init__(self, assignment):
        self.stage, self.reports = Stage(3), []
        self.worker = Worker(CameraSetup("none"), self.reports.append, lambda: self.stage.now)
        self.worker.loop.attach(self.stage)
        self.worker.obey(Orders(assignment, DEFAULT_AREA))

    def watch(self, seconds, *bearings):
        """An arm comes from each bearing in turn, and each is given that long."""
        for bearing in bearings or [None]:
            if bearing is not None:
                self.stage.arms.append(Arm(edge_point(bearing, 190), (960, 540), self.stage.now, 1))
            until = self.stage.now + seconds
            while self.stage.now < until:
                self.worker.watch()

    def sightings(self):
        while self.worker.loop.has_unread:
            self.worker.read()
        return [report for report in self.reports if isinstance(report, Sighting)]


def test_reaches_are_seen_while_another_thread_reads_a_frame():
    begun, finish = threading.Event(), threading.Event()
    table = Staged(Blind(lambda: (begun.set(), finish.wait())))
    table.watch(1)
    reading = threading.Thread(target=table.worker.read)
    reading.start()
    begun.wait()
    table.watch(2, 90, 270)
    finish.set()
    reading.join()
    assert isinstance(table.reports[-1], Movement), "the table must know that more is to come"
    assert [[round(visit.bearing, -1) for visit in seen.visits] for seen in table.sightings()] == [
        [],
        [90],
        [270],
    ]
    assert isinstance(table.reports[-1], Sighting)


def test_a_reader_that_falls_far_behind_loses_frames_but_no_reach():
    table = Staged(Blind())
    table.watch(1)
    table.watch(1.6, *[90, 270] * 3)
    sightings = table.sightings()
    assert len(sightings) == 4 and sightings[0].first
    assert [round(visit.bearing, -1) for seen in sightings for visit in seen.visits] == [90, 270] * 3


def test_what_was_seen_under_old_orders_is_not_reported():
    table = Staged(Blind(lambda: table.worker.obey(Orders())))
    table.watch(1)
    assert table.sightings() == []


def test_a_covered_camera_is_a_fault_until_it_is_uncovered():
    table = Staged(Blind())
    table.watch(1)
    glance = table.stage.glance
    table.stage.glance = lambda after: glance(after) // 20
    table.watch(5)
    assert faults(table.reports)[-1] == "dark"
    table.stage.glance = glance
    table.watch(1)
    assert faults(table.reports)[-1] is None


def test_a_reader_that_never_returns_ends_the_process():
    ended = []
    table = Staged(
        Blind(lambda: (table.stage.advance(supervisor.JOB_TIME + 1), ended.append(table.worker.finished)))
    )
    table.watch(1)
    table.worker.read()
    assert ended == [True] and not table.worker.finished


def test_a_folder_outlasts_its_drive_a_bad_file_and_a_reader_that_fails(tmp_path):
    folder, clock, reports = tmp_path / "drive", Clock(), []
    watcher = Worker(CameraSetup(str(folder)), reports.append, clock)
    watcher.obey(Orders(Blind(lambda: [][0])))

    def add(name, data):
        (folder / name).write_bytes(data)
        os.utime(folder / name, (1, 1))

    for fault, then in [
        ("missing", folder.mkdir),
        (None, folder.rmdir),
        ("missing", folder.mkdir),
        (None, lambda: add("1.jpg", b"no picture")),
        ("bad_picture", lambda: add("2.png", BLANK)),
        ("reader", lambda: None),
    ]:
        for _step in range(2):
            clock.now += worker._RETRY
            watcher.watch()
            watcher.read()
        assert faults(reports)[-1] == fault
        then()


@pytest.mark.parametrize("state", ["missing", "busy"])
def test_a_new_child_looks_for_a_camera_that_the_last_could_not_open(pi_camera, monkeypatch, state):
    pi_camera(state)
    monkeypatch.setattr(supervisor, "_SEARCH", 0)
    reports = []
    process = CameraProcess(PI, reports.append)
    process.start()
    try:
        wait_until(lambda: process.child)
        first = process.child
        wait_until(lambda: process.child is not first)
        assert set(faults(reports)) == {state}
    finally:
        process.stop()


def test_the_camera_is_switched_off_and_on_while_the_table_runs(pi_camera):
    reports = []
    process = CameraProcess(CameraSetup("none"), reports.append)
    try:
        process.switch("pi")
        wait_until(lambda: Health() in reports)
        watching = process.child
        if sys.platform != "win32":
            assert os.getpgid(watching.pid) != os.getpgid(0), "Ctrl-C would reach it while it starts"
        process.switch("none")
        wait_until(lambda: faults(reports)[-1] == "off")
        assert watching.poll() is not None
        assert process.call(jobs.read_photo, Cards(), BLANK).size == (90, 90) and faults(reports)[-1] == "off"
        process.switch("pi")
        wait_until(lambda: reports[-1] == Health())
    finally:
        process.stop()


def test_a_child_that_freezes_is_killed_and_replaced(pi_camera):
    reports = []
    process = CameraProcess(PI, reports.append)
    process.order(Orders(Cards()))
    process.start()
    try:
        wait_until(lambda: Health() in reports)
        first, process._silence = process.child, 0.5
        pi_camera("frozen")
        wait_until(lambda: first.poll() is not None and getattr(reports[-1], "fault", None))
        assert reports[-1].fault.code == "hung" and first.returncode == -signal.SIGKILL
        pi_camera("imx708")
        wait_until(lambda: reports[-1] == Health())
    finally:
        process.stop()


def test_a_child_runs_only_its_own_jobs_and_does_not_pass_for_a_working_camera():
    reports = []
    process = CameraProcess(CameraSetup("none"), reports.append)
    try:
        assert process.call(jobs.read_photo, Cards(), BLANK).size == (90, 90)
        with pytest.raises(CameraFault, match="repr"):
            process.call(repr)
    finally:
        process.stop()
    assert reports == []


@pytest.mark.parametrize(("source", "cause"), [("none", "off"), ("auto", "not_chosen")])
def test_a_look_with_no_camera_open_says_why(computer, source, cause):
    sent = []
    idle = Worker(CameraSetup(source), sent.append)
    idle.watch()
    idle.obey(Call(1, "preview", (Blind(), DEFAULT_AREA)))
    assert sent[-1].error.code == cause


def test_a_damaged_deck_is_named_and_nothing_is_read(tmp_path):
    (tmp_path / "Box.deck").write_text("noise")
    (tmp_path / "1.png").write_bytes(BLANK)
    os.utime(tmp_path / "1.png", (0, 0))
    reports = []
    reading = Worker(CameraSetup(str(tmp_path)), reports.append)
    reading.obey(Orders(Cards(tmp_path / "Box.deck")))
    for step in (reading.watch, reading.read, reading.watch):
        step()
    assert faults(reports)[-1] == "bad_deck" and not any(isinstance(each, Sighting) for each in reports)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_game_goes_on_through_each_fault_and_the_camera_rejoins_by_itself(pi_camera, tmp_path):
    pi_camera("missing")
    with Service(tmp_path / "data", "--camera", "pi") as service:
        service.ready().ask("/api/games", {"game": "chimera", "players": NAMES})

        def shown():
            return service.table["view"]["table"]

        for state, words, seat, move in [
            ("missing", "No camera", 0, "bid 20"),
            ("busy", "Another program", 1, "pass"),
        ]:
            pi_camera(state)
            wait_until(lambda words=words: words in str(shown()["problems"]), words)
            assert service.move(seat, move)[0] == 200 and not shown()["camera"]
        pi_camera("imx708")
        wait_until(lambda: shown()["camera"] and not shown()["problems"])
        pi_camera("stalled")
        wait_until(lambda: "has stopped" in str(shown()["problems"]))
        assert service.move(2, "pass")[0] == 200
        pi_camera("imx708")
        wait_until(lambda: shown()["camera"] and not shown()["problems"])
        assert "No camera" in service.log and "Traceback" not in service.log

        pi_camera("frozen")
        child = service.child()
        service.process.kill()
        wait_until(lambda: process_status(child).get("State", "Z") == "Z", "the child outlived the table")
