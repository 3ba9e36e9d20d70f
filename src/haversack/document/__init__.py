"""Document state: the undo stack, file binding, locking and recovery."""
