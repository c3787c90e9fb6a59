"""Where frames come from. Importing this, or `listing`, does not load OpenCV."""
