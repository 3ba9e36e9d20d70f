"""File formats other than the sheet: importers and exporters."""
