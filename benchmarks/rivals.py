"""Four games against the other ways to simulate them, each checked against the exact answer."""

from math import sqrt

import numpy as np

import oddslab
from benchmarks.peers import plain, vectorised
from benchmarks.peers.others import Peer, in_c, in_numba, open_spiel_pig, pig_in_vector_c
from benchmarks.timing import REPEATS, Ratio, ours, rates, rounds_for, seconds
from oddslab.jit.compiling import kernel
from oddslab.rolling.generators import BLOCK_WORDS, generator_bank, refill

OURS, ORDINARY, EXPERT, C = "oddslab", "Ordinary NumPy", "Expert NumPy", "Scalar C"
VECTOR_C, CEILING = "Hand-vectorised C", "The bare generator"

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


def _against_vector_c() -> dict[str, float]:
    """The two take turns, each for about the second and a half that the C's own run lasts."""
    if not (run := pig_in_vector_c()):
        return {}
    play, exact = ours("pig"), oddslab.run("pig", method="exact").to_frame().exact[0]
    rounds, laps = rounds_for(play, 1.5), []
    for _ in range(2 * REPEATS):
        rate, share = run()
        # It plays 57.6 million games, so this is five standard errors.
        if abs(share - exact) > 3.3e-4:
            raise RuntimeError(f"{VECTOR_C} gives {share} for pig, not {exact}")
        laps.append((rate, rounds / seconds(lambda: play(rounds))))
    return dict(zip((VECTOR_C, OURS), map(max, zip(*laps, strict=True)), strict=True))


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
    table["pig"] |= _against_vector_c()
    targets = [("under-over", ORDINARY, 10), ("under-over", EXPERT, 2), ("pig", C, 3)]
    targets.append(("pig", VECTOR_C, 0.8))
    return table, [
        Ratio(
            f"`{game}` against {peer[0].lower()}{peer[1:]}",
            rate[OURS] / rate[peer],
            target,
            headline=True,
        )
        for game, peer, target in targets
        if peer in (rate := table[game])
    ]
