"""The two rulebooks."""

REID = "Appendix B: AD&D Dice Games, by Desmond Reid (1993)"
HANDBOOK = "A Gambler's Handbook, by TheGrinningHound"
