"""Event schemas: the Rel-graph, seeds, PageRank and actors."""
