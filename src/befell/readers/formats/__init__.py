"""A module a format, each with `read(file, options)`, imported when such a file is met."""
