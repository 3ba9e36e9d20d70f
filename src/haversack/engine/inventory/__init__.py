"""Inventory edits. Dependencies run one way: edits, drop, placement, transaction, constraints, index."""
