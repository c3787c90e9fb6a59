"""A pretend table: scripted players, seen only through rendered frames and heard only through the keys.

A game's `simulator` has `play(rig, script) -> Result`.
"""
