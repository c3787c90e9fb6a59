"""The commands that Chimera adds to `companion`."""
