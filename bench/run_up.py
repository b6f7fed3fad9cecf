"""The seeded study of balancing from one run-up, and the time of a whole job. All of it is simulated.

With arguments, only those suites are run: `bench/run_up.py main trim`.
"""

import json
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from timing import PROGRAM, ROOT, best_time, run

# Seeds below 1000 are for tuning.
FIRST_SEED = 1000
MACHINES = {
    "main": 240,
    "instruments": 60,
    "trim": 40,
    "housings": 40,
    "housings-trim": 40,
    "short-run": 40,
    "nonlinear": 20,
    "reversed-probe": 40,
    "disc-mass": 40,
}
Case = dict[str, Any]


def cases_of(suite: str) -> list[Case]:
    def ten_from(first: int) -> str:
        return run(ROOT / "build" / "bench_run_up", suite, str(first), "10")

    with ThreadPoolExecutor(2) as pool:
        parts = pool.map(ten_from, range(FIRST_SEED, FIRST_SEED + MACHINES[suite], 10))
    return [json.loads(line) for part in parts for line in part.splitlines()]


def print_row(name: str, cases: list[Case], key: str = "share") -> None:
    shares = 100 * np.array([case[key] for case in cases if key in case])
    errors = np.array([error for case in cases for error in case.get("errors", [])])
    figures = [f"{np.percentile(shares, q):.1f}" if shares.size else "-" for q in (50, 10, 0)]
    covered = f"{100 * np.mean(errors <= 1):.0f}" if key == "share" and errors.size else "-"
    cells = [name, len(cases), len(cases) - shares.size, *figures, np.sum(shares < 0), covered]
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_main_groups(cases: list[Case]) -> None:
    print_row("tcbm, modes from the Bode plot", cases, "paper_bode")
    print_row("tcbm, modes from the model", cases, "paper_model")
    for on_housings in (False, True):
        group = [case for case in cases if case["sensors"].startswith("housing") == on_housings]
        print_row(f"main, only on the housings = {on_housings}", group)
    for key in ("sensors", "supports", "bearings_given", "bowed", "ringing"):
        for value in sorted({case[key] for case in cases}):
            print_row(f"main, {key} = {value}", [case for case in cases if case[key] == value])
    shares = [case["seconds"] / case["duration"] for case in cases if "seconds" in case]
    print(f"Time of a fit over its record's duration: median {np.median(shares):.3f}, most {max(shares):.3f}")


def time_whole_job() -> None:
    """The example with eight probes and the key-phase, from starting the program to its answer."""
    extra = [
        f'{{ name = "p{position}-{angle}", unit = "um", position = "{position} mm", angle = {angle} }},'
        for position in (100, 370)
        for angle in (0, 90)
    ]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file in (ROOT / "examples" / "run-up").glob("*.toml"):
            (folder / file.name).write_text(
                file.read_text().replace("sensor = [", "sensor = [" + "".join(extra))
            )
        run(PROGRAM, "simulate", folder / "rig.toml", "--output", folder / "run-up.csv")
        seconds = best_time(lambda: run(PROGRAM, "balance", folder / "job.toml", "--json"))
    print(f"9 channels, 6.5 s, no bearing data: {seconds:.2f} s")


def main() -> None:
    print("| Suite | Machines | Refused | Median | Tenth percentile | Worst | Made worse | Covered |")
    for suite in sys.argv[1:] or MACHINES:
        cases = cases_of(suite)
        print_row(suite, cases)
        if suite == "housings":
            print_row("housings, were the weights' common factor known", cases, "rescaled")
        if suite == "main":
            print_main_groups(cases)
            time_whole_job()


if __name__ == "__main__":
    main()
