"""The compositional grammar of time phrases, a module for each family of rules."""
