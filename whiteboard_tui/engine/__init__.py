"""Setups, runs and traces."""
