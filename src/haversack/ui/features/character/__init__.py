"""The current character's name, stats, load bar, penalties, counters and notes."""
