"""Each module has a blueprint named `routes`. Only those of `api` are public; the rest serve the page."""
