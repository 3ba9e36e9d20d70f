"""Widgets, state and controllers that several features use."""
