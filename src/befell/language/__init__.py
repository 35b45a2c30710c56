"""From text to parses, entities, clauses and semantic types."""
