"""Whole jobs from one steady run against the length of their recordings, then the seeded studies."""

import json
import shutil
import tempfile
from functools import partial
from pathlib import Path

from timing import PROGRAM, ROOT, best_time, report, require_agreement, run

EXAMPLE = ROOT / "examples" / "four-disc"


def time_jobs(folder: Path, seconds: int, rate: str) -> None:
    options = ["--duration", f"{seconds} s", "--rate", rate, "--force"]
    run(PROGRAM, "simulate", EXAMPLE / "rig.toml", *options, "--output", folder / "run.csv")
    for method in ("one-run", "udl"):
        job = shutil.copy(EXAMPLE / f"{method}.toml", folder)
        took = best_time(partial(run, PROGRAM, "balance", job), 3)
        report(f"{method}, {seconds} s at {rate}", took, "the recording", seconds, 10)
    answer = json.loads(run(PROGRAM, "balance", folder / "udl.toml", "--json"))
    require_agreement("the network and the direct solution", answer["udl"]["from_direct"], 0.01)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(EXAMPLE / "rotor.toml", folder)
        for seconds, rate in ((15, "500 Hz"), (2, "5120 Hz"), (15, "25.6 kHz")):
            time_jobs(Path(folder), seconds, rate)
    print(run(ROOT / "build" / "bench_one_run"))


if __name__ == "__main__":
    main()
