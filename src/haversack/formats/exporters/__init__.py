"""Export formats: one module for each, listed in `registry`."""
