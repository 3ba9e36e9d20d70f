"""Pure game logic. Returns data, events and typed errors, never display text."""
