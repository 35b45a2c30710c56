"""From files and dataframes to documents, a module a format."""
