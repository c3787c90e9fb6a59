"""The phone page and the HTTP routes."""
