"""The scripted model on loopback. What it does illustrates, and proves nothing."""
