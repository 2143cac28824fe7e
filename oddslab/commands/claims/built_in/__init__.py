"""What the two rulebooks say that can be checked. No verdict is written down here."""

from oddslab.commands.claims.built_in import betting, drinking, pots

CLAIMS = (*betting.CLAIMS, *pots.CLAIMS, *drinking.CLAIMS)
