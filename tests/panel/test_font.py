from hypothesis import given
from hypothesis import strategies as st

from companion.panel import font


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
    assert len(set(font.short_names(["Alexander", "Alexandra"], 31))) == 2
