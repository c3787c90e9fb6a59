"""The camera's own process, and the messages that pass between it and the table's."""
