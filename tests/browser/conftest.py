from pathlib import Path

import pytest
from flask import Response, request

from tests.panel.stand_in import asker  # noqa: F401


@pytest.fixture
def plain_phone(phone, app):
    """A phone whose Chimera is `stand_in.js`."""
    script = (Path(__file__).parent / "stand_in.js").read_text(encoding="utf-8")

    @app.before_request
    def serve_stand_in():
        if request.path == "/static/games/chimera/index.js":
            return Response(script, mimetype="text/javascript")
        return None

    return phone
