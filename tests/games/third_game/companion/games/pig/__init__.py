"""Pig, a dice game that exists only to show that a game is two folders."""
