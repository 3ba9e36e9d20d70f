"""Rule sets, the catalogue, samples and icons."""
