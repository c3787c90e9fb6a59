"""What the buzzer can say: seconds on, seconds off, and how many times."""

PATTERNS = {
    "entered": (0.06, 0.0, 1),
    "question": (0.06, 0.08, 2),
    "refused": (0.45, 0.0, 1),
    "undone": (0.02, 0.05, 2),
    "fanfare": (0.09, 0.07, 4),
    "alarm": (0.03, 0.03, 12),
}
