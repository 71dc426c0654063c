"""The sandbox and its crowd runs."""
