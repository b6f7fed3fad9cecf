"""What every benchmark shares: clocks, the C++ side, and the table of ratios."""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = ROOT / "build" / "heavyspot"


def best_time(action: Callable[[], object], repeats: int = 5) -> float:
    """The shortest of several timings, in seconds."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return min(times)


def run(*command: str | Path) -> str:
    """The standard output of a command that must succeed."""
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed: {done.stderr}")
    return done.stdout


def native(topic: str, *arguments: str | Path) -> Any:
    """The JSON that bench/<topic>.cpp prints."""
    return json.loads(run(ROOT / "build" / f"bench_{topic}", *arguments))


def require_agreement(what: str, difference: float, allowed: float) -> None:
    """A ratio means nothing unless both sides reached the same answer."""
    if not difference <= allowed:
        sys.exit(f"{what}: the answers differ by {difference:.3g} (allowed {allowed:.3g})")


def report(what: str, ours_s: float, peer: str, peer_s: float, target: float) -> None:
    ratio = peer_s / ours_s
    verdict = "met" if ratio >= target else "MISSED"
    print(
        f"{what}: {ours_s * 1e3:.4g} ms; {peer} {peer_s * 1e3:.4g} ms; {ratio:.1f}x ({target:g}x {verdict})",
        flush=True,
    )
