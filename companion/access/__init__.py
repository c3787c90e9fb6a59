"""Who may do what at a table."""
