"""An inventory sheet for tabletop games."""

__version__ = "1.1.0"
