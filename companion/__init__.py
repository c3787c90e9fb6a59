"""A referee and scoreboard that sits beside a board game."""
