"""The panel's menu for the camera: which deck, and which part of the picture counts."""

from functools import partial
from itertools import count

from PIL import Image, ImageDraw

from companion.actions.camera import BeginCheck, SetArea
from companion.actions.decks import ChooseDeck, ForgetAnswers
from companion.actions.dispatch import Action
from companion.actions.lessons import BeginLesson, StepLesson
from companion.i18n import _
from companion.panel import widgets
from companion.panel.host import PageHost
from companion.panel.screen import Key, Screen
from companion.storage.preferences import valid_area
from companion.watch.decks import deck_title
from companion.watch.syllabus import games_with_cards
from companion.wording import wording_for

_STEP = 0.05
_MAP = (64, 36)


def camera_menu(panel: PageHost) -> None:
    forget = partial(
        widgets.confirm, panel, _("Ask again which joker is which?"), partial(panel.do, ForgetAnswers())
    )
    items = [
        Key(_("Check my table"), partial(check_my_table, panel)),
        # Translators: an item of a menu, which has a whole row.
        Key(_("Deck"), partial(_choose_deck, panel)),
        Key(_("Teach a deck"), partial(_teach, panel)),
        Key(_("Play area"), partial(_play_area, panel)),
        Key(_("Forget the jokers"), forget),
    ]
    widgets.menu(panel, _("Camera and deck"), lambda: items)


def check_my_table(panel: PageHost) -> None:
    panel.close_all()
    panel.do(BeginCheck())


def _choose_deck(panel: PageHost) -> None:
    def item(name: str) -> Key:
        label = widgets.ticked(deck_title(name), name == panel.station.preferences.deck)
        return Key(label, partial(panel.do, ChooseDeck(name)))

    widgets.menu(panel, _("Deck"), lambda: list(map(item, panel.station.decks.choices())))


def _teach(panel: PageHost) -> None:
    """Goes on with a lesson that was set aside, or else asks whose cards are to be taught."""

    def do(action: Action[None]) -> None:
        panel.close_all()
        panel.do(action)

    if panel.station.teacher.kept:
        do(StepLesson("resume"))
        return
    unused = next(name for number in count(1) if not panel.station.decks.has(name := f"Box {number}"))
    items = [
        Key(wording_for(game).title(), partial(do, BeginLesson(unused, game))) for game in games_with_cards()
    ]
    widgets.menu(panel, _("Teach a deck"), lambda: items)


def _play_area(panel: PageHost) -> None:
    area, edge = list(panel.station.watch.area), 0

    def push(outwards: int) -> None:
        moved = area.copy()
        moved[edge] = round(min(1, max(0, area[edge] + _STEP * outwards * (1 if edge > 1 else -1))), 2)
        area[:] = moved if valid_area(moved) else area

    def next_edge() -> None:
        nonlocal edge
        edge = (edge + 1) % len(area)

    def save() -> None:
        panel.do(SetArea("area", area))
        panel.back()

    def page() -> Screen:
        art = Image.new("1", (128, 50))
        pen, (width, height) = ImageDraw.Draw(art), _MAP
        box = [(32, 7)[n % 2] + round(share * (width, height)[n % 2]) for n, share in enumerate(area)]
        pen.rectangle((31, 6, 33 + width, 8 + height), outline=255)
        pen.rectangle(box, outline=255)
        box[(edge + 2) % 4] = box[edge] + (2 if edge < 2 else -2)
        pen.rectangle(box, 255)
        keys = [
            Key(_("Edge"), next_edge),
            Key("-", partial(push, -1)),
            Key("+", partial(push, 1)),
            Key(_("OK"), save),
        ]
        return Screen(keys=keys, art=art)

    panel.open(page)
