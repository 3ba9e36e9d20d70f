"""The models of a rule file."""
