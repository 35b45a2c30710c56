"""The one exception family. A message says what failed, where, and what to do."""


class BefellError(Exception):
    """Anything that befell refuses or can't do."""


class InputError(BefellError):
    """A file, option or query that can't be used as given."""


class ModelError(BefellError):
    """A parser model, event model or optional package that is missing or unusable."""


class StoreError(BefellError):
    """A store that is missing, locked, damaged, too new or can't be written."""
