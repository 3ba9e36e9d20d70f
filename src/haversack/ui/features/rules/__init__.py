"""Choosing, editing and sharing rule sets."""
