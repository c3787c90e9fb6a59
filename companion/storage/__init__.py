"""The data folder: the journal of games, backups, preferences and the files beside them."""
