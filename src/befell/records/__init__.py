"""The frozen records that flow between stages, a module a layer."""
