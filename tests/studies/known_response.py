"""Runs the search of powerdem-bulk on a formula, with the scatter of real runs."""
import math
import random
from pathlib import Path

from laboratory import Result
from main import report
from picture import draw
from search import Search, Target


def response(friction, rolling):
    grip = friction / (friction + 0.2)
    return (10 + grip * (16 + 22 * rolling / (rolling + 0.15)),
            1600 - grip * (150 + 180 * math.sqrt(rolling)))


def measure(purpose, trials):
    results = []
    for trial in trials:
        noise = random.Random(trial.seed)
        angle, density = response(trial.friction, trial.rolling_friction)
        results.append(Result(trial, noise.gauss(angle, 1.4 / math.sqrt(trial.spells)),
                              noise.gauss(density, 7), [[0, 1], [1, 0]]))
    return results


worst = 0
for target in (Target(*response(0.4, 0.08)), Target(*response(0.1, 0.01)),
               Target(*response(0.8, 0.4)), Target(35, 1590)):
    search = Search(target, measure, 2, 1, 1)
    checks = search.find()
    if report(search, checks, ""):
        best = checks[0].trial
        worst = max(worst, target.miss(response(best.friction, best.rolling_friction)))
    draw(search, checks, Path("picture.png"))
print("worst miss =", worst)
