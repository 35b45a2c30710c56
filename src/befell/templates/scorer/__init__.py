"""The learned scorer, which weighs concept nodes with the relevance of their surroundings."""
