"""What a crib says of itself when it is simpler than best play."""

from math import floor, log10

NEGLIGIBLE = 1e-10
OPENING = "This crib "
"""How a crib begins the one sentence that is about itself, and gives no advice."""
APPROXIMATE = f"{OPENING}is approximate"


def cost_in_words(
    says: str, rough: float, best: float, is_percentage: bool = True, leaves_out: str = ""
) -> str:
    """`rough` is what following the crib comes to, and `says` how to speak of that: "the house
    edge is {}". There are just enough decimals to show the loss."""
    why = f": it leaves out {leaves_out}" if leaves_out else ""
    if (loss := abs(best - rough)) < NEGLIGIBLE:
        return (
            f"{OPENING}does as well as best play if you follow it from the start. "
            "It can be wrong in positions that it does not lead to."
        )
    scale, form = (100, "%") if is_percentage else (1, "f")
    places = min(max(2, -floor(log10(scale * loss))), 8)
    result = says.replace("{}", f"{rough:.{places}{form}}")
    return (
        f"{APPROXIMATE}{why}. If you follow it, {result}; best play gives {best:.{places}{form}}."
    )
