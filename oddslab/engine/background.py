"""`base.background`, under the name by which the layers above know it."""

from oddslab.base.background import in_background, load, result_of

__all__ = ["in_background", "load", "result_of"]
