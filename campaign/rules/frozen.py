"""A quicker `dataclasses.replace`, in which a simulation would otherwise spend half its time."""

from typing import TYPE_CHECKING

__all__ = ["replace"]

if TYPE_CHECKING:
    from dataclasses import replace  # So that mypy checks each field's name and type.
else:

    def replace(thing, /, **changes):  # noqa: ANN001, ANN003, ANN201
        copy = object.__new__(type(thing))
        copy.__dict__.update(thing.__dict__, **changes)
        return copy
