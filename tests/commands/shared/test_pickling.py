"""Every answer crosses to a fresh process, which has neither the game nor the user's functions."""

import pickle
import pickletools
from hashlib import sha256

import oddslab
from tests.support import python
from tests.surface import COMMANDS


def described(answer, folder):
    """All that a user can get from an answer. Saving draws every plot."""
    facts = {"text": repr(answer), "frame": answer.to_frame().to_csv(), "plots": answer.plots}
    facts |= {path.name: sha256(path.read_bytes()).hexdigest() for path in answer.save(folder)}
    if isinstance(answer, oddslab.Result):
        metric = answer.to_frame().metric.iloc[-1 if "turns" in facts["frame"] else 0]
        facts["run"] = answer.rounds, answer.seed, answer.partial
        facts["distribution"] = answer.distribution(metric).to_csv()
        facts["quantiles"] = answer.quantiles(metric, levels=[0.3]).to_csv()
    if "policy" in answer.plots:
        facts["policy"] = answer.policy().to_csv()
    return facts


def test_every_command_is_tried(answers):
    assert {name.split()[0] for name in answers} == set(COMMANDS) - {"serve"}


def test_an_answer_holds_nothing_of_the_game(answers):
    for name, answer in answers.items():
        words = {str(word) for _, word, _ in pickletools.genops(pickle.dumps(answer))}
        live = ("oddslab.games", "oddslab.gamefiles", "oddslab.model.game", "numba", "tests.")
        assert not [word for word in words if word.startswith(live)], name


def test_a_fresh_process_gets_the_same_from_each(answers, tmp_path):
    (tmp_path / "sent").write_bytes(pickle.dumps(answers))
    script = """
import pathlib, pickle
from tests.commands.shared.test_pickling import described
answers = pickle.loads(pathlib.Path("sent").read_bytes())
facts = {name: described(answer, "there") for name, answer in answers.items()}
pathlib.Path("facts").write_bytes(pickle.dumps(facts))
"""
    done = python("-c", script, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    there = pickle.loads((tmp_path / "facts").read_bytes())
    for name, answer in answers.items():
        assert there[name] == described(answer, tmp_path / "here"), name


def test_an_interruption_keeps_its_result(answers):
    copy = pickle.loads(pickle.dumps(oddslab.Interrupted(answers["run"])))
    assert isinstance(copy, oddslab.Interrupted)
    assert repr(copy.result) == repr(answers["run"])


def test_a_game_from_main_pickles_without_loading_matplotlib(tmp_path):
    script = """
import pickle, sys, oddslab
def rules(dice, table, sheet):
    sheet.face = dice.roll(0, 6)
game = oddslab.Game(id="die", rules=rules, metrics=[oddslab.Metric("face", "The face")])
sent = pickle.dumps(oddslab.run(game, rounds=100, seed=1))
print(b"__main__" in sent, pickle.loads(sent).rounds, "matplotlib" in sys.modules)
"""
    (tmp_path / "script.py").write_text(script)
    done = python(tmp_path / "script.py")
    assert done.stdout == "False 100 False\n", done.stderr
