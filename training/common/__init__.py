"""Parts that any of the nets can use: tables, clutter, camera effects, optimiser and export."""
