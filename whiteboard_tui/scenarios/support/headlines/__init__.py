"""What to say about one conversation in the shop."""
