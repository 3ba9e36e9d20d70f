"""One page layout for PDF, image, preview and printer. Lengths are in 1/96 inch."""
