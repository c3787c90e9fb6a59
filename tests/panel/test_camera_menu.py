from companion.panel.camera import camera_menu
from companion.simulator.card_art import box_card
from tests.pictures import table_with
from tests.support import choose, shown


def test_the_play_area_is_set_without_a_phone(panel, station, chimera):
    camera_menu(panel)
    choose(panel, "Play area", "+", "Edge", "-", "OK")
    assert station.vision.orders.area == (0.1, 0.17, 0.85, 0.88)


def test_a_deck_is_taught_on_the_keys_and_the_panel_goes_back_to_the_game(panel, station, chimera):
    home = shown(panel)
    camera_menu(panel)
    choose(panel, "Teach a deck", "Chimera")
    station.vision.frame = table_with([box_card(1, suit) for suit in range(4)])
    choose(panel, "Look")
    panel.worker.join()
    assert "every 2" in shown(panel)
    choose(panel, "Stop", "Save the cards shown so far")
    panel.worker.join()
    assert "These cards are missing" in " ".join(panel.screen().lines) and station.preferences.deck == "Box 1"
    choose(panel, "OK")
    assert shown(panel) == home
