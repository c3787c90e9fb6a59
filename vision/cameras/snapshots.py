"""A URL that gives one picture each time that it is asked, as phone apps have beside their stream."""

import time
import urllib.request
from http.client import HTTPException
from urllib.parse import unquote, urlsplit

from vision.cameras.base import GLANCE_SIDE, glance_of
from vision.imaging.pictures import LONGEST_SIDE, decode_picture
from vision.process.messages import CameraFault
from vision.scenes.observations import Frame

_TIMEOUT = 4.0
_MOST_BYTES = 20_000_000


class Snapshots:
    live = True

    def __init__(self, url: str) -> None:
        parts = urlsplit(url)
        self._url = parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()
        passwords = urllib.request.HTTPPasswordMgrWithDefaultRealm()
        if parts.username:
            passwords.add_password(None, self._url, unquote(parts.username), unquote(parts.password or ""))
        self._opener = urllib.request.build_opener(urllib.request.HTTPBasicAuthHandler(passwords))
        self._asked = 0.0
        self.glance(0)

    def glance(self, after: float) -> Frame:
        time.sleep(max(0.0, self._asked + after - time.monotonic()))
        return glance_of(self._fetch(2 * GLANCE_SIDE))

    def grab(self) -> Frame:
        return self._fetch(LONGEST_SIDE)

    def close(self) -> None:
        """Nothing stays open."""

    def _fetch(self, longest: int) -> Frame:
        self._asked = time.monotonic()
        try:
            with self._opener.open(self._url, timeout=_TIMEOUT) as answer:
                if answer.headers.get_content_maintype() == "multipart":  # a stream that has stalled
                    raise CameraFault("no_stream")
                return decode_picture(answer.read(_MOST_BYTES), longest).frame
        except (OSError, HTTPException, ValueError) as error:
            raise CameraFault("no_stream") from error
