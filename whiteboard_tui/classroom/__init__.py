"""Classroom teaching: plans, slides, the poll server and its page, and the vote report."""
