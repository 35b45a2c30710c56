"""Sentence-based event extraction, in the four stages of Ahn (2006)."""
