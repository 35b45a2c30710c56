"""Event triggers, arguments, attributes and coreference, and their training."""
