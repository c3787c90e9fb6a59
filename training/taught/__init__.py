"""Trains the two nets with which `vision.taught` reads whole cards. See training/README.md."""
