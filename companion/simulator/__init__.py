"""A pretend table: scripted players, seen only through rendered frames and heard only through the keys.

Each game has a module here with `play(rig, script) -> Result`.
"""
