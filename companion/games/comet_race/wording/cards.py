"""The names of the equipment and the skills, and what each does."""

import unicodedata
from dataclasses import dataclass

from companion.games.comet_race.rules.cards import CARDS, EQUIPMENT, SKILLS
from companion.i18n import N_, _

_NAMES = {
    "optimist_tea": (N_("Optimist's Tea"), "Trà Lạc Quan"),
    "whatever": (N_("Whatever"), "Sao Cũng Được"),
    "tit_for_tat": (N_("Tit for Tat"), "Ăn Miếng Trả Miếng"),
    "bus_ticket": (N_("Bus Ticket"), "Vé Xe Bus"),
    "expose": (N_("Expose"), "Lật Tẩy"),
    "tripwire": (N_("Tripwire"), "Giăng Dây Thừng"),
    "master_thief": (N_("Master Thief"), "Siêu Đạo Chích"),
    "class_monitor": (N_("Class Monitor"), "Lớp Trưởng Uy Quyền"),
    "tag_along": (N_("Tag Along"), "Đeo Bám"),
    "toilet_calls": (N_("The Toilet Calls"), "Nhà Xí Vẫy Gọi"),
    "libra_perfume": (N_("Libra's Perfume"), "Nước Hoa Thiên Bình"),
    "road_closed": (N_("Road Closed"), "Đường Cấm"),
    "hitchhike": (N_("Hitchhike"), "Quá Giang"),
    "class_time": (N_("Time for Class"), "Tới Giờ Học"),
    "study_buddy": (N_("Study Buddy"), "Đôi Bạn Cùng Tiến"),
    "halt": (N_("Halt"), "Dừng Lại"),
    "blackout": (N_("Blackout"), "Cúp Điện"),
    "snatch": (N_("Snatch"), "Tranh Hàng"),
    "abracadabra": (N_("Abracadabra {pips}"), "Úm Ba La Xì Bùa {pips}"),
    "birthday_gift": (N_("Birthday Gift"), "Quà Sinh Nhật"),
    "childrens_day": (N_("Children's Day"), "Tết Thiếu Nhi"),
    "a_plus_test": (N_("A+ Test"), "Bài Kiểm Tra A+"),
    "plane_ticket": (N_("Plane Ticket"), "Vé Máy Bay"),
    "online_shopping": (N_("Online Shopping"), "Mua Hàng Online"),
    "perfect_die": (N_("Perfect Die"), "Xí Ngầu Hoàn Hảo"),
    "roller_skates": (N_("Roller Skates"), "Giày Trượt Patin"),
    "headbutt": (N_("Headbutt"), "Húc văng"),
    "eager": (N_("Eager"), "Nhiệt tình"),
    "waste_not": (N_("Waste Not"), "Bỏ uổng vậy?"),
    "give_and_take": (N_("Give and Take"), "Cho đi - Nhận lại"),
    "let_me_help": (N_("Let Me Help"), "Để tớ giúp cho"),
    "copycat": (N_("Copycat"), "Sao chép"),
    "food_forever": (N_("Food Forever"), "Đồ ăn muôn năm"),
    "perfect_roll": (N_("Perfect Roll"), "Xí ngầu hoàn hảo"),
    "positive_energy": (N_("Positive Energy"), "Năng lượng tích cực"),
    "command": (N_("Command"), "Chỉ đạo"),
    "silence": (N_("Silence!"), "Trật tự!!!"),
    "forget_it": (N_("Forget It!"), "Quên đi!"),
    "charming_perfume": (N_("Charming Perfume"), "Nước hoa quyến rũ"),
    "diplomacy": (N_("Diplomacy"), "Ngoại giao khéo léo"),
    "charity": (N_("Charity"), "Sao các cậu lạc quan quá vậy?"),
    "fair_play": (N_("Fair Play"), "Chơi công bằng"),
    "flash": (N_("Flash"), "Tốc biến"),
    "old_habits": (N_("Old Habits"), "Ngựa quen đường cũ"),
    "super_a_plus": (N_("Super A+"), "Điểm A+ siêu cấp"),
    "hard_mode": (N_("Hard Mode"), "Tạo độ khó"),
    "tea_time": (N_("Tea Time"), "Uống trà không?"),
    "contrarian": (N_("Contrarian"), "Đi ngược xu hướng"),
    "lullaby": (N_("Lullaby"), "Ầu ơ...z.z.z"),
    "reflected_glory": (N_("Reflected Glory"), "Thơm lây"),
}
"""Our name for each card, and the one printed on it."""
_SIGNS = (
    (N_("Aries"), "Bạch Dương"),
    (N_("Taurus"), "Kim Ngưu"),
    (N_("Gemini"), "Song Tử"),
    (N_("Cancer"), "Cự Giải"),
    (N_("Leo"), "Sư Tử"),
    (N_("Virgo"), "Xử Nữ"),
    (N_("Libra"), "Thiên Bình"),
    (N_("Scorpio"), "Bọ Cạp"),
    (N_("Sagittarius"), "Nhân Mã"),
    (N_("Capricorn"), "Ma Kết"),
    (N_("Aquarius"), "Bảo Bình"),
    (N_("Pisces"), "Song Ngư"),
)
_SIGN_OF = {skill: _SIGNS[place // 2] for place, skill in enumerate(SKILLS)}
"""The skills come in pairs, in zodiac order."""
_EFFECTS = {
    "optimist_tea": N_("Ignore the event cell that you just stopped on"),
    "whatever": N_("The equipment that a rival just played does nothing"),
    "tit_for_tat": N_("Whoever just aimed equipment at you gets the same treatment"),
    "bus_ticket": N_("Jump to a bus stop of your choice"),
    "expose": N_("Show everyone the top card of the pile"),
    "tripwire": N_("Pick a card blind from a rival's hand, and discard it"),
    "master_thief": N_("Pick a card blind from a rival's hand, and keep it"),
    "class_monitor": N_(
        "Any two tokens change places, yours included. Only before you move, and not from School"
    ),
    "tag_along": N_("Jump to a cell beside a rival"),
    "toilet_calls": N_("A rival misses their whole next turn"),
    "libra_perfume": N_("Draw a rival to a cell beside you, or into School with you"),
    "road_closed": N_("After a rival rolls, you decide where the roll takes them"),
    "hitchhike": N_("When a rival takes from a shop with at least 2 crates, take one as well"),
    "class_time": N_("All tokens go to School, yours included"),
    "study_buddy": N_("If you are in School, a rival joins you there"),
    "halt": N_("Nothing can move the player you name for a turn. Played at once, it takes back their move"),
    "blackout": N_(
        "The player you name gets no crate from shops for a turn. Played at once, it "
        "puts back the one they took"
    ),
    "snatch": N_("One of a rival's crates becomes yours"),
    "abracadabra": N_("Turn the die to {pips}"),
    "birthday_gift": N_("Draw one equipment card"),
    "childrens_day": N_("Each player draws one equipment card"),
    "a_plus_test": N_("A token in School graduates. On its own turn, it then rolls and moves"),
    "plane_ticket": N_("Jump to a shop of your choice"),
    "online_shopping": N_("Take a crate from whichever shop you like"),
    "perfect_die": N_("Turn the die to the number you want"),
    "roller_skates": N_("Add 2 cells to this turn's move"),
    "headbutt": N_("Shove a rival 2 cells in a direction of your choice. They also discard a card"),
    "eager": N_("Send any token to a bus stop of your choice"),
    "waste_not": N_("Pick 2 cards blind from the discards"),
    "give_and_take": N_("Hand a rival one card, and get two of theirs"),
    "let_me_help": N_("Roll for any token, and decide where the roll takes it"),
    "copycat": N_("The equipment that was just played goes into your hand"),
    "food_forever": N_("Take a crate from a food shop of your choice"),
    "perfect_roll": N_("Turn the die to the number you want"),
    "positive_energy": N_("The equipment that a rival just played leaves you untouched"),
    "command": N_("The crate that a rival just took from a shop is yours instead"),
    "silence": N_("A rival plays no equipment for a turn"),
    "forget_it": N_("A rival's skill goes face down. If it was just used, it does nothing"),
    "charming_perfume": N_("Draw a rival to a cell beside you, or into School with you"),
    "diplomacy": N_("Pick a card blind from a rival's hand, and keep it"),
    "charity": N_("A rival puts one crate back in the box"),
    "fair_play": N_("Each of your rivals discards a card"),
    "flash": N_("You get an extra roll and move this turn"),
    "old_habits": N_("Jump to a shop that still has a crate"),
    "super_a_plus": N_(
        "Send a token from School to a bus stop, with no roll after it. In the first "
        "edition, one or two tokens"
    ),
    "hard_mode": N_("After a rival rolls, you decide where the roll takes them"),
    "tea_time": N_("The player you name ignores the event cell that they just stopped on"),
    "contrarian": N_("Flip a rival's die over: 1 and 6, 2 and 5, 3 and 4 change places"),
    "lullaby": N_("Nothing can move the player you name for a turn"),
    "reflected_glory": N_(
        "When a rival takes from a shop with at least 2 crates, all that are left are yours"
    ),
}


@dataclass(frozen=True)
class CardHelp:
    """What a list or a page says of one card."""

    id: str
    type: str
    name: str
    printed: str
    """The name on the card itself, which is Vietnamese."""
    sign: str
    """A skill's zodiac sign. Empty for equipment."""
    printed_sign: str
    effect: str
    timing: str
    own_turn: bool
    copies: int


def card_name(card: str) -> str:
    return _(_NAMES[_family(card)][0]).format(pips=card[-1])


def printed_name(card: str) -> str:
    return _NAMES[_family(card)][1].format(pips=card[-1])


def card_effect(card: str) -> str:
    return _(_EFFECTS[_family(card)]).format(pips=card[-1])


def card_help(card: str) -> CardHelp:
    sign, printed_sign = _SIGN_OF.get(card, ("", ""))
    return CardHelp(
        id=card,
        type="equipment" if card in EQUIPMENT else "skill",
        name=card_name(card),
        printed=printed_name(card),
        sign=sign and _(sign),
        printed_sign=printed_sign,
        effect=card_effect(card),
        timing=_("On your turn") if CARDS[card].own_turn else _("At any time"),
        own_turn=CARDS[card].own_turn,
        copies=CARDS[card].copies,
    )


def catalogue() -> list[CardHelp]:
    """In the order in which a player finds the card in their hand: by printed name, and skills by sign."""
    equipment = sorted(EQUIPMENT, key=lambda card: unaccented(printed_name(card)))
    return [card_help(card) for card in (*equipment, *SKILLS)]


def unaccented(text: str) -> str:
    """As someone who reads no Vietnamese would look for it."""
    letters = unicodedata.normalize("NFD", text.replace("Đ", "D").replace("đ", "d"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _family(card: str) -> str:
    """The six Abracadabras share their texts."""
    return card.rstrip("_123456")
