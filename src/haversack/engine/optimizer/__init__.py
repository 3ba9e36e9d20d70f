"""Tidy and Lighten, and their solvers."""
