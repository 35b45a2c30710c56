"""The stages of a run, a module each: what they keep, and which algorithms they call."""
