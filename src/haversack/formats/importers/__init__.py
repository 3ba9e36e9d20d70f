"""Importers of items and characters. A format is detected from its content."""
