from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from companion.panel import font
from companion.panel.drawing import screenfuls
from companion.panel.screen import Screen


def test_names_in_three_scripts_have_every_glyph():
    assert all(map(font.glyph, "Nguyễn Đặng Ưởng 年獸貔貅"))
    assert font.glyph("ễ") != font.glyph("ê") != font.glyph("e")


@given(st.text("ab ễ年，", max_size=60), st.integers(20, 128))
def test_wrapping_fits_and_loses_no_letter(text, room):
    rows = font.wrap(text, room)
    assert all(font.width(row) <= room for row in rows)
    assert "".join(rows).replace(" ", "") == text.replace(" ", "")


def test_long_names_that_begin_alike_stay_apart():
    assert font.short_names(["Nguyễn Văn An", "Nguyễn Thị Chi"], 31) == ["An", "Chi"]
    assert font.short_names(["Nguyễn Bình", "Mary Smithson", "王小明"], 31) == ["Bình", "Mary", "小明"]
    assert font.short_names(["Grandma", "Grandpa", "Nguyễn Thị Khai"], 31) == ["G…dma", "G…dpa", "Khai"]
    assert font.short_names(["🐱", "🐶", "🦊"], 31) == ["Cat", "Dog", "Fox"]


def drawn(text):
    image = Image.new("1", (200, font.ROW))
    font.write(image, 0, 0, text)
    return image.tobytes()


@given(
    st.lists(st.text("Gra ễ年😁😂🐱กข\u0e48\u200d", min_size=1, max_size=12), min_size=2, max_size=6),
    st.integers(24, 64),
)
def test_no_two_players_look_alike(names, room):
    short = font.short_names([" ".join(f"{name} x".split()[:3]) for name in names], room)
    assert len(set(map(drawn, short))) == len(names)
    assert all(font.width(name) <= room for name in short)


def test_a_text_turns_over_between_its_sentences():
    lines = ["An kicks Bình to the School, far away", "Bình is in School and must roll a 5 or a 6"]
    assert [" ".join(rows) for rows in screenfuls(Screen("Title", lines))] == lines
