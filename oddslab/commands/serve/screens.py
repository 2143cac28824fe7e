"""The workbench's screens, in the order of its menu."""

from oddslab.commands.serve.balancing import screen as balancing
from oddslab.commands.serve.explore import card
from oddslab.commands.serve.explore import screen as explore
from oddslab.commands.serve.make import screen as make

SCREENS = (explore.SCREEN, make.SCREEN, balancing.SCREEN, make.PARTY_SCREEN, card.SCREEN)
