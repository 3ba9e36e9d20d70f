"""Numbers, limits, errors and gettext. Imports no other Haversack package."""
