"""What goes wrong with cameras, pictures and decks, as refusals."""

from collections.abc import Iterator
from contextlib import contextmanager

from companion.errors import Malformed, Refusal
from vision.process.messages import CameraFault


def camera_refusal(fault: CameraFault) -> Refusal:
    return Refusal(f"camera_{fault.code}", detail=fault.detail)


@contextmanager
def vision_errors() -> Iterator[None]:
    """Raises the errors of `vision` again as refusals, which have wording.

    Two of them are known by name, since importing them would load OpenCV in the table's process.
    """
    try:
        yield
    except CameraFault as fault:
        raise camera_refusal(fault) from fault
    except ValueError as error:
        prefix = {"PictureError": "picture", "DeckError": "deck"}.get(type(error).__name__)
        if prefix is None:
            raise
        raise Malformed(f"{prefix}_{getattr(error, 'code', '')}") from error
