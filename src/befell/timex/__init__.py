"""TIMEX3 recognition and normalisation."""
