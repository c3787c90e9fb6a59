"""The phone page and the HTTP routes."""

from web.app import create_app

__all__ = ["create_app"]
