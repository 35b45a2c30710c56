"""The directory format, its manifest and its SQL views."""
