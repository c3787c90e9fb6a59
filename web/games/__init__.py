"""Each game's part of the page: `routes/`, whose modules each add `routes`, and `static/`."""
