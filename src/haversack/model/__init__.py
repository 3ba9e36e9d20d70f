"""Frozen pydantic data. Field names are the keys of the stored formats."""
