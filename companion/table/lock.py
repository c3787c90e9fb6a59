"""The table's lock."""

import threading


class TableLock:
    """A re-entrant lock that can say whether the calling thread holds it, which `threading.RLock` cannot."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._holders: list[int] = []

    def __enter__(self) -> None:
        self._lock.acquire()
        self._holders.append(threading.get_ident())

    def __exit__(self, *exception: object) -> None:
        self._holders.pop()
        self._lock.release()

    @property
    def held(self) -> bool:
        return threading.get_ident() in self._holders
