"""Incidents: event mentions, linked across articles."""
