"""The choice of theme."""
