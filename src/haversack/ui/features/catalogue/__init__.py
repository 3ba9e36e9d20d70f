"""The Add gear panel: catalogue search and typed lists."""
