"""Packages that only some features need."""

import importlib
from types import ModuleType

from befell.errors import ModelError

PACKAGES = {"distributed": "'dask[distributed]'"}


def require(module: str) -> ModuleType:
    """Import an optional module, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        top = module.partition(".")[0]
        raise ModelError(f"This needs {top}: pip install {PACKAGES.get(top, top)}") from error
