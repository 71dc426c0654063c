"""What a class covers: plans, slides and handouts."""
