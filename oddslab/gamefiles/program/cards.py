"""Drawing cards, one to a step. A deck is a variable for each kind of card: how many are left."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import reduce

from oddslab.gamefiles.design import SUITED, Stage
from oddslab.gamefiles.program.builder import Register, Value
from oddslab.gamefiles.program.hands import MAX_HAND, Hand, compares
from oddslab.gamefiles.program.operations import Failure
from oddslab.gamefiles.program.ratios import Ratio
from oddslab.gamefiles.program.steps import Draw, Shown
from oddslab.gamefiles.program.writer import Writer
from oddslab.rolling.facts import TOTAL, Fact

SHUFFLED = "shuffled"
"""What the note on running out of cards is about."""


def write_draw(
    code: Writer,
    stage: Stage,
    name: str,
    deck_name: str,
    count: Value,
    facts: Mapping[Fact, Register],
    seat: Value,
    go_on: Callable[[], None],
) -> None:
    """Draws `count` cards for the roll `name`, stores its facts, and then calls `go_on`."""
    deck, place = code.design.decks[deck_name], code.place
    # Unless some expression asks about suits, cards that differ only in suit are one kind.
    by_suit = any(str(node.value).endswith("suited") for node in code.design.nodes)
    suits = deck.suits if by_suit else 1
    faces = sorted(Counter(deck.faces).items())
    kinds = [
        (face, suit, n * deck.packs * deck.suits // suits)
        for face, n in faces
        for suit in range(suits)
    ]
    left = [code.variable(f"#deck {deck_name} {f} {suit}", full) for f, suit, full in kinds]
    for face, suit, _ in kinds:
        label = f"{face}s left" + f" in suit {suit + 1}" * by_suit
        code.labels[f"#deck {deck_name} {face} {suit}"] = f"{label} in {deck_name}"

    capacity = min(count, MAX_HAND) if isinstance(count, int) else MAX_HAND
    hand = Hand(code, list(facts), capacity)
    asks_suits = Fact(SUITED) in facts
    prefix = f"#drawing {stage.roll_path} {name}"
    to_draw, total = code.variable(f"{prefix} to draw"), code.variable(f"{prefix} total")
    memory = [code.variable(f"{prefix} {n}") for n in range(len(hand.empty))]
    of_suit = [code.variable(f"{prefix} suit {suit}") for suit in range(suits * asks_suits)]

    def finish() -> None:
        with code.case(to_draw <= 0):
            own: dict[int, Value] = {TOTAL: total, SUITED: reduce(code.most, of_suit, 0)}  # type: ignore[arg-type]
            code.store(
                *(
                    (variable, own[fact.kind] if fact.kind in own else hand.fact(memory, fact))
                    for fact, variable in facts.items()
                )
            )
            code.note(Shown((name,)), {"seat": Ratio(seat)})
            go_on()
        code.go_on((stage, name, "draw"), stage, draw)

    def draw() -> None:
        code.place, card = place, code.variable(f"#card {deck_name}")
        inputs = tuple(variable.number for variable in left)
        code.meet(Draw(deck_name, tuple(face for face, _, _ in kinds), inputs, (card.number,)))
        code.store(*((cards, cards - code.equal(card, kind)) for kind, cards in enumerate(left)))
        face = code.entry([face for face, _, _ in kinds], card)
        suit = code.entry([suit for _, suit, _ in kinds], card) if of_suit else 0
        code.store(
            (to_draw, to_draw - 1),
            (total, total + face if Fact(TOTAL) in facts else 0),
            *zip(memory, hand.added(memory, face), strict=True),
            *((held, held + code.equal(suit, number)) for number, held in enumerate(of_suit)),
        )
        finish()

    most = min(deck.size, MAX_HAND if compares(list(facts)) or hand.ranks_many else deck.size)
    code.fail(
        count > most, Failure(place, f"At most {most:,} cards can be drawn here", "Draw fewer.")
    )
    with code.when(sum(left) < count):
        code.note(SHUFFLED, {deck_name: Ratio(0)})
        code.store(*((cards, full) for cards, (_, _, full) in zip(left, kinds, strict=True)))
    code.store((to_draw, count), *((variable, 0) for variable in (total, *memory, *of_suit)))
    if isinstance(count, int) and count > 0:
        code.go_on((stage, name, "draw"), stage, draw)
    else:
        finish()
