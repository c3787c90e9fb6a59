"""Each module adds its `routes` to the app."""
