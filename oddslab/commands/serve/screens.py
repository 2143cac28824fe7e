"""The workbench's screens, in the order of its menu."""

from oddslab.commands.serve.explore import screen as explore

SCREENS = (explore.SCREEN,)
