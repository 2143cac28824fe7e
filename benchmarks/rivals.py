"""Four games against the other ways to simulate them, each checked against the exact answer."""

from math import sqrt

import numpy as np

import oddslab
from benchmarks.peers import plain, vectorised
from benchmarks.peers.others import Peer, in_c, in_numba, open_spiel_pig
from benchmarks.timing import Ratio, ours, rates, rounds_for
from oddslab.jit.compiling import kernel
from oddslab.rolling.generators import BLOCK_WORDS, generator_bank, refill

OURS, ORDINARY, EXPERT, C = "oddslab", "Ordinary NumPy", "Expert NumPy", "Scalar C"
CEILING = "The bare generator"

# The metric that says who won, the game's count, and how many can win.
GAMES = {
    "under-over": ("chance", "", 3),
    "pig": ("win", "turns", 2),
    "mariner": ("win", "deals", 4),
    "torret": ("win", "throws", 4),
}


def peers_of(game: str) -> dict[str, Peer]:
    wins, count, seats = GAMES[game]
    name = game.replace("-", "_")
    peers = {
        "Plain Python": getattr(plain, name),
        "OpenSpiel": open_spiel_pig() if game == "pig" else None,
        ORDINARY: getattr(vectorised, f"ordinary_{name}", None),
        EXPERT: getattr(vectorised, name),
        "Straightforward numba": in_numba(game, wins, count),
        C: in_c(game, seats),
    }
    return {label: peer for label, peer in peers.items() if peer}


def check(game: str, label: str, peer: Peer, rounds: int) -> None:
    """Raises unless every figure is within five standard errors of the exact one."""
    result = oddslab.run(game, rounds=100_000, seed=1)
    rows = result.to_frame().loc[lambda frame: frame.metric.isin(GAMES[game][:2])]
    won, counted = peer(rounds)
    means = np.array([*won, counted][: len(rows)]) / rounds
    if not (abs(means - rows.exact) <= 5 * rows.se * sqrt(result.rounds / rounds)).all():
        raise RuntimeError(f"{label} gives {means} for {game}, not {rows.exact.to_numpy()}")


def _fill(bank: np.ndarray, blocks: int) -> None:
    for _ in range(blocks):
        refill(bank)


def _bare_generator(draws: int) -> None:
    """One random byte for each draw, and nothing done with it."""
    bank, _ = generator_bank(np.random.SeedSequence(1))
    kernel(_fill, trusted=True)(bank, draws // (8 * BLOCK_WORDS))


def measure() -> tuple[dict[str, dict[str, float]], list[Ratio]]:
    table = {}
    for game in GAMES:
        peers = peers_of(game)
        for label, peer in peers.items():
            check(game, label, peer, rounds_for(peer))
        plays = (
            peers
            | {OURS: ours(game)}
            | ({CEILING: _bare_generator} if game == "under-over" else {})
        )
        table[game] = dict(zip(plays, rates(*plays.values()), strict=True))
    targets = [("under-over", ORDINARY, 10), ("under-over", EXPERT, 2), ("pig", C, 3)]
    return table, [
        Ratio(f"`{game}` against {peer[0].lower()}{peer[1:]}", rate[OURS] / rate[peer], target)
        for game, peer, target in targets
        if peer in (rate := table[game])
    ]
