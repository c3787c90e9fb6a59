"""Reads cards whose corners say 1 to 12, H or P, in any type and colour, with no teaching."""

from vision.numbered.numerals import FACES
from vision.numbered.reader import NumberedReader

__all__ = ["FACES", "NumberedReader"]
