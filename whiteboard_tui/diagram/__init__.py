"""Drawings for the whiteboard: what they hold, how a real run lights them, and their cells and SVG."""
