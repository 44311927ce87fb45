"""Everything else that a user waits for: tables, own runs, problems, the checker and the export."""

import csv
import subprocess
import sys
import tempfile
import time
from contextlib import redirect_stdout
from functools import partial
from io import StringIO
from itertools import count
from pathlib import Path

import numpy as np
import pandas as pd
import psutil

from adaboost_course.checker.calling import attempt
from adaboost_lesson import adaboost, check, examples, load_table, own_run, problem
from tests import lessons

from .fits import shells
from .in_browser import peak_memory
from .timing import heading, ms, row, side_by_side


def _frame(rows, width=20):
    X, y = shells(rows, width)
    return pd.DataFrame(X.round(4)).add_prefix("x").assign(label=y)


def tables():
    heading("Reading a table", "File", "`load_table`", "`table.read`", "pandas, told the format")
    plain, random = _frame(100_000), np.random.default_rng(1)
    gappy = plain.mask(random.random(plain.shape) < 0.05).assign(label=plain.label)
    colours = random.choice(["red", "tan"], 100_000)
    prices = [f"${price:,.2f}" for price in random.uniform(0, 5_000, 100_000)]
    cases = {
        "300 × 21, csv": (_frame(300), {}),
        "3,000 × 9, csv": (_frame(3_000, 8), {}),
        "100 × 1,501, csv": (_frame(100, 1_500), {}),
        "200 × 1,501, zeros and ones": ((_frame(200, 1_500) > 0).astype(int), {}),
        "100,000 × 21, csv": (plain, {}),
        "100,000 × 21, gaps and text": (gappy.assign(x0=colours), {}),
        "100,000 × 21, quoted text": (plain.assign(x0=colours), {"quoting": csv.QUOTE_NONNUMERIC}),
        "100,000 × 21, decimal commas": (plain, {"sep": ";", "decimal": ","}),
        "100,000 × 21, spaces": (plain, {"sep": " "}),
        "100,000 × 21, one column of prices": (plain.assign(x0=prices), {}),
        "100,000 × 6, csv": (_frame(100_000, 5), {}),
        "5,000 × 21, xlsx": (_frame(5_000), {}),
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, (frame, form) in cases.items():
            is_book = name.endswith("xlsx")
            path = Path(folder, "table.xlsx" if is_book else "table.csv")
            (frame.to_excel if is_book else frame.to_csv)(path, index=False, **form)
            told = {option: value for option, value in form.items() if option != "quoting"}
            rival = pd.read_excel if is_book else partial(pd.read_csv, **told)
            readers = load_table, load_table(path).read, rival
            *ours, theirs = side_by_side(*(partial(read, path) for read in readers))
            row(name, *(f"{ms(us)} ({us / theirs:.1f}× as long)" for us in ours), ms(theirs))


def _own_run(rows, rounds):
    X, y = shells(rows, 2)
    run = adaboost(X, y, rounds)
    handed = [(k.learner, k.alpha, w) for k, w in zip(run.rounds, [*run.staged_weights()][1:])]
    return lambda: own_run(X, y, handed).first_slip


def _plain_best_stump(X, y, w):
    """As a beginner writes it, with the error added up in a loop."""
    best, least = None, np.inf
    for j in range(X.shape[1]):
        for threshold in np.unique(X[:, j]):
            for sign in 1, -1:
                error = 0
                for i in range(len(y)):
                    if (sign if X[i, j] <= threshold else -sign) != y[i]:
                        error += w[i]
                if error < least:
                    best, least = (j, threshold, sign), error
    return best


def _whole(*arguments):
    """The seconds and the peak memory of a new Python process."""
    start = time.perf_counter()
    process = psutil.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL)
    with peak_memory(process) as peak:
        assert process.wait() == 0
    return f"{time.perf_counter() - start:.1f} s, {peak[0] / 1e6:.0f} MB"


def other_work():
    heading("Other work", "Work", "Takes")
    seeds, solved, faces = count(), {}, {}
    solutions = {cell.id: code for _, cell, code in lessons.exercises(lessons.numbered(5))}
    search = *examples.moons(120, seed=0), np.full(120, 1 / 120)
    with redirect_stdout(StringIO()):
        list(lessons.run(lessons.numbered(5), solutions, solved))
        list(lessons.run(lessons.numbered(13), namespace=faces))
        calls = {
            "`own_run` and `first_slip`, 120 × 30 rounds": _own_run(120, 30),
            "The same, 20,000 × 300 rounds": _own_run(20_000, 300),
            "`problem`, a new seed": lambda: problem(next(seeds)),
            "`check` of a number": partial(check, "least error", "23/100"),
            "`check` of lesson 5's loop": partial(check, "boosting loop", solved["my_adaboost"]),
            "A plain-loop `best_stump`, 120 samples": partial(_plain_best_stump, *search),
            "The same under the checker's time limit": partial(attempt, _plain_best_stump, *search),
            "Scoring the photograph's windows": partial(
                faces["scores"], faces["detector"], faces["windows"]
            ),
        }
        times = side_by_side(*calls.values())
    for name, seconds in zip(calls, times):
        row(name, ms(seconds))
    with tempfile.TemporaryDirectory() as folder:
        big, site = Path(folder, "big.csv"), Path(folder, "site")
        _frame(435_000, 20).add(1000.000001).assign(label=np.arange(435_000) % 2).to_csv(
            big, index=False, float_format="%.5f"
        )
        pick = (
            f"import os; os.chdir({folder!r}); from adaboost_lesson import choose_table; "
            "picker = choose_table(); picker.choose('big.csv'); picker.table"
        )
        row(f"A {big.stat().st_size / 1e6:.0f} MB table through the picker", _whole("-c", pick))
        command = "-m", "adaboost_course.cli"
        row("300 sheets", _whole(*command, "sheets", folder, "--count", "300"))
        taken = _whole(*command, "export", str(site))
        size = sum(path.stat().st_size for path in site.rglob("*") if path.is_file())
        row(f"The export, which weighs {size / 1e6:.0f} MB", taken)


PARTS = [tables, other_work]
