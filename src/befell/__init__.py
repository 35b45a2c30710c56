"""Event schemas, and who did what to whom, when and where, from piles of English news."""

import lazy_loader

# The public names are listed in __init__.pyi and imported on first use, so that `befell --help`
# and the commands that only read a store never pay for the parser.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
