"""The command line: thin calls into the public functions."""
