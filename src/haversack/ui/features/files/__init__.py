"""Opening, saving, recovering, exporting and printing."""
