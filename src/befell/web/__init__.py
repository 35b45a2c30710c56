"""The explorer, the report and notebook display: one set of templates for all three."""
