"""Triples, their normalised views, co-occurrence counts and the language model."""
