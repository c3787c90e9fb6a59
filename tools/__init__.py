"""Helps to develop the project. Not in the wheel."""
