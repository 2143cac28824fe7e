"""An answer of every kind, for the tests that hold them all to one rule."""

import pytest

import oddslab
from oddslab.gamefiles.gallery import gallery_text
from oddslab.model.strategies import Strategy

FEW = {"rounds": 300, "seed": 1}
LOADED = "1=1,1,1,1,1,2"


def own_game():
    """All of its functions are local, so none of them can be pickled."""

    def rules(dice, table, sheet):
        sheet.net[0] = dice.roll(0, 6) - 3
        sheet.net[1] = -sheet.net[0]
        sheet.sips[0] = 1

    return oddslab.Game(
        id="own",
        rules=rules,
        seats=2,
        settings=[oddslab.Whole("goal", 1, "Unused", 1, 100)],
        strategies=[Strategy("bold", "Unused"), Strategy("shy", "Unused")],
        metrics=[
            oddslab.Metric("net", "Profit", oddslab.Kind.MONEY, True, value=lambda n, _: 2 * n),
            oddslab.Metric("sips", "Sips", per_seat=True, drink="gulp"),
        ],
        warnings=lambda setup: ["Mind the step."],
    )


def own_strategy(limit):
    return lambda total: total < limit


@pytest.fixture(scope="session")
def answers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("answers")
    file, own, strategy = folder / "tavern.toml", own_game(), own_strategy(8)
    file.write_text(gallery_text("giants-and-halflings"), "utf-8")
    oddslab.new(folder / "party.toml", like="party")
    return {
        "list": oddslab.list(),
        "rules": oddslab.rules(file),
        "new": oddslab.new(folder / "new.toml"),
        "play": oddslab.play(own, seed=1),
        "dice": oddslab.dice("2d6"),
        "line": oddslab.line("+200", "-400"),
        "run": oddslab.run("pig", goal=20, strategy=strategy, **FEW),
        "run own": oddslab.run(own, loaded=LOADED, **FEW),
        "run file": oddslab.run(file, **FEW),
        "balance": oddslab.balance(file, edge="5%"),
        "claims": oddslab.claims(method="simulate", **FEW),
        "night": oddslab.night(file, **FEW),
        "cheat": oddslab.cheat(file, loaded=LOADED, **FEW),
        "drinks": oddslab.drinks(own, con=[0, 1], **FEW),
        "solve": oddslab.solve("pig", goal=20, **FEW),
        "solve own": oddslab.solve(own, **FEW),
        "tournament": oddslab.tournament("pig", goal=20, strategy=[strategy, "hold-at:5"], **FEW),
        "tournament bet": oddslab.tournament("bones-with-choices", method="exact"),
        "sweep": oddslab.sweep(own, vary="goal=1,2", **FEW),
        "sweep map": oddslab.sweep("pig", vary=["goal=10,20", "hold-at=5,9"], method="exact"),
        "sample": oddslab.sample(file, **FEW),
        "compare": oddslab.compare(file, change_loaded=LOADED, **FEW),
        "party": oddslab.party(folder / "party.toml", **FEW),
        "report": oddslab.report(file, own, "drinking-dice", out=folder / "report", rounds=100),
    }
