"""The real driver, luma and gpiozero, over a fake I2C bus and a fake GPIO chip."""

import atexit
import errno
import random
from dataclasses import replace
from functools import partial

import pytest
from PIL import Image

from companion.panel.display import RENEW, open_display
from companion.panel.drawing import draw
from companion.panel.driver import Driver
from companion.panel.keys import HOLD, STUCK, KeyReader
from companion.panel.pins import header_factory
from companion.panel.screen import Screen
from tests.support import make

UNDO_PIN, BUZZER = 5, 12


class Bench:
    def __init__(self, panel, clock, gpio):
        self.panel, self.clock, self.gpio, self.table = panel, clock, gpio, panel.station.table
        self.driver = Driver(panel, partial(open_display, panel.station.settings), header_factory)

    def wait(self, seconds=0.0):
        self.clock.now += seconds
        self.driver.pump()
        self.driver.display.flush()

    def levels(self, *spans, pin=UNDO_PIN):
        """The key is down for the first span of seconds, up for the next, and so on."""
        for index, seconds in enumerate(spans):
            self.gpio.drive(pin, index % 2)
            self.wait(seconds)

    @property
    def problems(self):
        return {part: text() for part, text in self.table.now.problems.items()}

    @property
    def moves(self):
        return len(self.table.game.moves)

    def shows_the_panel(self, oled):
        return oled.picture is not None and oled.picture.tobytes() == self.panel.picture()[0].tobytes()


@pytest.fixture
def bench(chimera, panel, clock, gpio, oled):
    make(chimera, "0 bid 20", "1 pass", "2 pass")
    bench = Bench(panel, clock, gpio)
    yield bench
    bench.driver.stop()


def test_the_header_is_found_by_its_label_and_the_picture_reaches_the_chip(bench, gpio, oled):
    bench.wait()
    assert list(gpio.handles.values()) == [15]
    assert gpio.debounce == dict.fromkeys((5, 6, 13, 16), 20_000)
    assert bench.shows_the_panel(oled) and not bench.problems


def test_only_a_change_is_sent_and_renewing_the_set_up_does_not_blink(bench, oled):
    bench.wait()
    frames = oled.frames
    bench.wait(1)
    assert oled.frames == frames
    bench.wait(RENEW)
    assert oled.blanked == 0 and bench.shows_the_panel(oled)


def test_an_sh1106_is_set_up_again_without_being_switched_off(station):
    class Bus(list):
        def write_i2c_block_data(self, address, register, data):
            if register == 0:
                self.append(data)

    bus = Bus()
    display = open_display(replace(station.settings, display="sh1106"), bus)
    first = bus[1]
    bus.clear()
    display.set_up()
    display.show(Image.new("1", (128, 64)))
    assert first[0] == 0xAE and bus[:2] == [first[1:], [0xAF]]


@pytest.mark.parametrize("in_pixels", [False, True])
def test_an_unplugged_oled_is_reported_and_rejoins_with_the_present_picture(bench, oled, in_pixels):
    bench.wait()
    oled.fail_in_pixels = in_pixels
    if not in_pixels:
        oled.unplug()
    make(bench.table, "0 play 3")
    bench.wait(2)
    assert "four wires" in bench.problems["display"]
    bench.levels(HOLD + 0.1, 0.1)
    assert bench.moves == 3
    oled.plugged, oled.fail_in_pixels = True, False
    bench.wait(2)
    bench.wait()
    assert not bench.problems and bench.shows_the_panel(oled)


def test_an_oled_that_lost_power_between_two_writes_comes_back(bench, oled):
    bench.wait()
    oled.unplug()
    oled.plugged = True
    bench.wait(RENEW + 1)
    assert bench.shows_the_panel(oled)


@pytest.mark.parametrize("open_error", [None, errno.ENOENT, errno.EACCES])
def test_waiting_for_an_oled_leaks_nothing(bench, oled, monkeypatch, open_error):
    kept = []
    monkeypatch.setattr(atexit, "register", kept.append)
    oled.unplug()
    oled.open_error = open_error
    for _try in range(20):
        bench.wait(2)
    assert "display" in bench.problems and oled.open_buses == 0
    oled.open_error = None
    for _loose_wire in range(5):
        oled.unplug()
        bench.wait(2)
        oled.plugged = True
        bench.wait(2)
    assert oled.open_buses == 1
    assert [hook.__name__ for hook in kept].count("shutdown_hook") == 1


def test_an_idle_oled_dims_and_a_key_or_a_move_wakes_it(bench, oled, station):
    bench.wait()
    bright = oled.contrast
    for wake in (lambda: make(bench.table, "0 play 3"), lambda: bench.gpio.drive(6, 0)):
        bench.wait(station.settings.dim_after - 1)
        assert oled.contrast == bright
        bench.wait(2)
        assert oled.contrast < bright / 10
        wake()
        bench.wait()
        assert oled.contrast == bright


def test_stopping_darkens_the_oled(bench, oled):
    bench.wait()
    bench.driver.stop()
    assert oled.picture is None and oled.open_buses == 0


def test_the_words_of_a_shutdown_stay_on_the_oled(bench, oled):
    bench.wait()
    bench.driver.farewell = Screen(lines=["Switch off once the green light stays off"])
    bench.driver.stop()
    assert oled.picture.tobytes() == draw(bench.driver.farewell).tobytes()


def test_a_tap_after_a_lost_release_is_a_tap(bench, gpio, monkeypatch):
    holds = []
    monkeypatch.setattr(bench.panel, "press", lambda key, hold, at: holds.append(hold))
    bench.wait()
    bench.levels(2.0)
    bench.levels(0.1, 0.1)
    assert holds == [False]
    bench.levels(0.1)
    gpio.levels[UNDO_PIN] = 1
    bench.wait(STUCK + 1)
    assert holds == [False] and not bench.problems


def test_taps_that_waited_for_a_stalled_process_all_count(bench, gpio, monkeypatch):
    holds = []
    monkeypatch.setattr(bench.panel, "press", lambda key, hold, at: holds.append(hold))
    bench.wait(10)
    for level, age in enumerate([5.0, 4.7, 3.5, 2.0]):
        gpio.drive(UNDO_PIN, level % 2, age)
    bench.wait()
    assert holds == [False, True]


def test_a_hold_that_bounces_at_both_ends_undoes_one_move(bench):
    bench.wait()
    chatter = (0.002, 0.003) * 4
    bench.levels(*chatter, HOLD + 0.2, 0.003, *chatter, 0.02, 0.5)
    assert bench.moves == 2


def test_a_stuck_key_is_named_undoes_nothing_and_leaves_the_others_working(bench):
    bench.wait()
    bench.levels(STUCK + 1)
    assert bench.problems == {"stuck": "Key 1 is stuck"}
    bench.levels(HOLD + 0.1, 0.1, pin=16)
    assert bench.panel.screen().title == "Menu"
    bench.panel.close_all()
    bench.levels(60, 2)
    assert bench.moves == 3 and not bench.problems
    bench.levels(HOLD + 0.1, 0.1)
    assert bench.moves == 2


def test_a_stuck_key_whose_contact_comes_and_goes_undoes_nothing(bench):
    bench.wait()
    bench.levels(STUCK + 1, 0.2, *(1.5, 0.3) * 10)
    assert bench.moves == 3


def test_a_key_that_is_down_at_the_start_undoes_nothing(bench, gpio):
    gpio.levels[UNDO_PIN] = 0
    bench.wait()
    assert "stuck" in bench.problems
    bench.wait(HOLD + 0.1)
    gpio.drive(UNDO_PIN, 1)
    bench.wait(0.1)
    assert bench.moves == 3


def test_any_bouncing_press_acts_exactly_once():
    luck, acts, now = random.Random(1), [], 0.0
    keys = KeyReader(lambda key, held, at: acts.append(held))
    lengths = [luck.choice((0.06, 0.3, 1.0, 3.0)) for _press in range(500)]
    for length in lengths:
        for down, lasts in ((True, length), (False, 0.15)):
            for _bounce in range(luck.randrange(4)):
                for level in (down, not down):
                    keys.edge(0, level, now)
                    now += luck.uniform(0, 0.005)
            keys.edge(0, down, now)
            now += lasts
    assert acts == [length > HOLD for length in lengths]


def test_pins_that_another_program_has_are_reported_and_rejoin(bench, gpio):
    gpio.taken.add(13)
    for _try in range(10):
        bench.wait(6)
    assert "GPIO busy" in bench.problems["buttons"] and len(gpio.handles) == 1
    gpio.taken.clear()
    bench.wait(6)
    bench.levels(HOLD + 0.1, 0.1)
    assert bench.moves == 2 and not bench.problems


def test_the_buttons_work_without_the_buzzer(bench, gpio):
    gpio.taken.add(BUZZER)
    bench.wait()
    bench.levels(HOLD + 0.1, 0.1)
    assert bench.moves == 2
