"""Fonts, icons, palettes and images, shared by the window and the page."""
