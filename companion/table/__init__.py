"""The one writer: applies moves, journals them and tells listeners."""
