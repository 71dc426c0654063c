"""The parts of the challenge screens."""
