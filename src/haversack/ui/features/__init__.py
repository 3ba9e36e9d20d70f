"""Each feature holds its own models, views, dialogs and action handlers, and imports no other feature."""
