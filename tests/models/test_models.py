import json

import numpy as np
import onnxruntime
import pytest

from models.training import fixtures
from models.training.render import subjects, surfaces
from models.training.render.chance import Chance
from tests.support import LABELS, ROOT


def close_ups(seed, count):
    chance = Chance(seed)
    surface = surfaces.random_surface(chance)
    return [subjects.close_up(chance, surface) for _ in range(count)]


@pytest.mark.parametrize("name", ["locator", "faces"])
def test_a_model_says_how_it_was_made(name):
    session = onnxruntime.InferenceSession(ROOT / "models" / f"{name}.onnx")
    recipe = json.loads(session.get_modelmeta().custom_metadata_map["recipe"])
    source = (ROOT / "models" / "training" / "recipe.py").read_text()
    assert recipe.pop("photos") == 912
    for setting, value in recipe.items():
        assert f"{setting}: int = {value:_}\n" in source


def test_a_seed_always_renders_the_same():
    first, again, other = (close_ups(seed, 1)[0].picture for seed in ("a", "a", "b"))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_the_truth_marks_each_pip_within_its_die():
    dice = [die for shot in close_ups("truth", 60) for die in shot.dice]
    assert {die.value for die in dice} == {1, 2, 3, 4, 5, 6}
    for die in dice:
        assert len(die.pips) == die.value
        assert (np.abs(die.pips - die.box[:2]) < die.box[2:] / 2).all()
        assert die.contrast >= subjects.FAINTEST_PIPS


def test_the_fixtures_labels_are_the_renderers():
    cases = fixtures.ORDINARY | fixtures.REGRESSIONS
    assert [label["file"] for label in LABELS] == [f"{name}.jpg" for name in cases]
    for label, (name, case) in list(zip(LABELS, cases.items(), strict=True))[::6]:
        assert fixtures.render(name, case)[1] == label["values"]
