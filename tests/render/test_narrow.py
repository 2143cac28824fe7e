import pytest
from matplotlib.figure import Figure

from oddslab.render import narrow


@pytest.mark.parametrize(("step", "rotation"), [(5, 0), (15, 90)])
def test_labels_that_would_touch_are_turned(step, rotation):
    axes = Figure((narrow.INCHES, 3)).add_subplot()
    axes.set_xticks(range(12), [str(step * place) for place in range(12)])
    narrow.fit_words(axes, "The final purse", {})
    assert {label.get_rotation() for label in axes.get_xticklabels()} == {rotation}
