"""Trains the nets that find, describe and read the corner marks of any deck. See training/README.md."""
