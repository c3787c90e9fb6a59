"""What the card readers share: finding corner indices, cropping them, and joining them into cards."""
