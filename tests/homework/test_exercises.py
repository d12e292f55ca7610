"""Every exercise, with another right answer and with each mistake that it knows."""

import inspect
import re

import numpy as np
import pytest

import leastsq_helpers as lsq
from leastsq_helpers.homework import Choice, Construction, Function, catalogue, master
from leastsq_helpers.homework.answers import observe, variable
from tests.homework.builders import NUMBERS
from tests.homework.other_answers import BROKEN, RIGHT

EXERCISES = {name: entry.exercise for name, entry in catalogue.built_in().items()}
FUNCTIONS = [name for name, exercise in EXERCISES.items() if isinstance(exercise, Function)]
MISTAKES = [
    (name, mistake.name, mistake.answer)
    for name, exercise in EXERCISES.items()
    for mistake in getattr(exercise, "mistakes", ())
] + [(name, *broken) for name in BROKEN for broken in BROKEN[name].items()]


@pytest.mark.parametrize("name", EXERCISES)
def test_a_differently_written_answer_passes(name):
    assert lsq.check(name, RIGHT[name])


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_right_function_passes_on_any_draw(name):
    exercise = EXERCISES[name]
    for seed in range(1, 16):
        inputs = exercise.inputs(seed)
        assert inputs != exercise.inputs()
        assert exercise.judge(name, observe(RIGHT[name], inputs), inputs)


@pytest.mark.parametrize(
    ("name", "mistake", "answer"), MISTAKES, ids=[f"{row[0]}: {row[1]}" for row in MISTAKES]
)
def test_each_mistake_is_named(name, mistake, answer):
    verdict = lsq.check(name, answer)
    assert (verdict.status, verdict.mistake) == ("wrong", mistake)


def test_every_exercise_has_its_own_hint_and_a_tested_mistake():
    assert len({exercise.hint for exercise in EXERCISES.values()}) == len(EXERCISES)
    assert {name for name, *_ in MISTAKES} == set(EXERCISES)
    for name, broken in BROKEN.items():
        source = inspect.getsource(EXERCISES[name].fault)
        assert set(re.findall(r'Mistake\(\s*"([^"]+)"', source)) == set(broken)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_constant_or_a_missing_return_fails(name):
    exercise = EXERCISES[name]
    first = observe(exercise.solution, exercise.examples[:1]).value[0].value
    assert not lsq.check(name, lambda *_: first)
    assert lsq.check(name, lambda *_: print(first)).mistake == "missing return"


@pytest.mark.parametrize("name", [name for name in EXERCISES if EXERCISES[name].starter])
def test_a_planted_bug_is_the_first_mistake(name):
    namespace = {"np": np, "lsq": lsq}
    exec(EXERCISES[name].starter, namespace)
    verdict = lsq.check(name, namespace[variable(name)])
    assert verdict.mistake == EXERCISES[name].mistakes[0].name


@pytest.mark.parametrize("number", NUMBERS)
def test_each_homework_has_every_kind_of_question(number):
    homework = master.load(str(number))
    exercises = homework.exercises.values()
    assert {Choice, Construction, Function} < {type(exercise) for exercise in exercises}
    assert any(exercise.starter for exercise in exercises)
    assert len(homework.written) == 1
