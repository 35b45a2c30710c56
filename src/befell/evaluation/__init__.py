"""Scores against labelled data, a module a task."""
