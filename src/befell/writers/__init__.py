"""Results as files: a module a kind of format."""
