"""Entity coreference, by sieves that run from the surest to the least sure."""
