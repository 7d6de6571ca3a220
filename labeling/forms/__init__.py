"""What a campaign asks: the format, its rules, and its controls on a page."""
