"""The scripted model on loopback. Its behavior is an illustration, not evidence about a real model."""
