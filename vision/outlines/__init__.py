"""Finds the outlines of cards, whatever is printed on them, and cuts pictures along them."""
