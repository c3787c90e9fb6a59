"""The commands that Comet Race adds to `companion`."""
