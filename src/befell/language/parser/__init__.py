"""spaCy's `en_core_web_md`, run several times faster than spaCy runs it, with the same output.

spaCy is imported once, to lay the model's weights and rules out in the user's cache. From then
on they are memory-mapped, which is what makes a cold start quick and a worker small.
"""
