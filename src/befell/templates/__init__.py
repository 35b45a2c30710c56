"""Template definitions, patterns, AutoSlog, ExDisco and filling."""
