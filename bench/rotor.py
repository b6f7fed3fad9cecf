"""Rotor analyses beside warm ROSS, on its own compressor example and on a small rotor."""

import contextlib
import io
import tempfile
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import ross as rs
from timing import PROGRAM, best_time, native, report, require_agreement, run

UNBALANCE = 1e-4
RPM = np.pi / 30


@dataclass
class Case:
    name: str
    path: Path
    least: float
    most: float
    node: int
    targets: tuple[float, float, float]  # response, Campbell, transient


def small_rotor(path: Path) -> Path:
    steel = rs.Material("steel", rho=7850, E=210e9, G_s=80.8e9)
    shaft = [rs.ShaftElement(0.046, 0.0, 0.01, material=steel) for _ in range(10)]
    bearings = [rs.BearingElement(n, kxx=1e5, cxx=53.0) for n in (1, 9)]
    rs.Rotor(shaft, [rs.DiskElement(5, 0.455, 1.7e-4, 3.26e-4)], bearings).save(path)
    return path


def warm_ross(case: Case, analyse: Callable[[Any, int], Any], size: int) -> tuple[float, Any]:
    """ROSS remembers results, so each timing has a rotor of its own, warmed on a few steps."""
    times: list[float] = []
    while len(times) < 3 and sum(times) < 3:
        rotor = rs.Rotor.load(case.path)
        with contextlib.redirect_stdout(io.StringIO()):
            analyse(rotor, 4)
            start = time.perf_counter()
            result = analyse(rotor, size)
            times.append(time.perf_counter() - start)
    return min(times), result


def share_of_peak(ours: Any, theirs: Any) -> float:
    return float(np.abs(ours - theirs).max() / np.abs(theirs).max())


def compare_response(case: Case, ours: Any) -> None:
    def analyse(rotor: Any, count: int) -> Any:
        speeds = np.linspace(case.least, case.most, count)
        return rotor.run_unbalance_response([case.node], [UNBALANCE], [0.0], speeds).forced_resp[
            6 * case.node
        ]

    seconds, theirs = warm_ross(case, analyse, 500)
    require_agreement("response", share_of_peak(np.array(ours["x"]) @ [1, 1j], theirs), 2e-3)
    report(f"{case.name}, response at 500 speeds", ours["seconds"], "ROSS", seconds, case.targets[0])


def compare_campbell(case: Case, ours: Any) -> None:
    def analyse(rotor: Any, count: int) -> Any:
        return rotor.run_campbell(np.linspace(case.least, case.most, count), frequencies=6)

    seconds, theirs = warm_ross(case, analyse, 50)
    points = np.array(ours["points"])
    for speed, modal in theirs.modal_results.items():
        lowest = np.sort(points[np.isclose(points[:, 0], speed), 1])[:2]
        require_agreement("Campbell", float(np.abs(modal.wd / lowest[:, None] - 1).min(axis=1).max()), 2e-3)
    report(f"{case.name}, Campbell at 50 speeds", ours["seconds"], "ROSS", seconds, case.targets[1])


def compare_transient(case: Case, ours: Any) -> None:
    def analyse(rotor: Any, count: int) -> Any:
        times = np.array(ours["times"][:count])
        speeds = np.linspace(case.least, case.most, 1001)[:count]
        force = rotor.unbalance_force_over_time([case.node], [UNBALANCE], [0.0], speeds, times)
        return rotor.run_time_response(speeds, force.T, times, method="newmark").yout[:, 6 * case.node]

    seconds, theirs = warm_ross(case, analyse, 1001)
    require_agreement("transient", share_of_peak(np.array(ours["x"]), theirs), 0.02)
    report(f"{case.name}, run-up of 1000 steps", ours["seconds"], "ROSS", seconds, case.targets[2])


def report_whole_command(case: Case, position: float) -> None:
    speeds = f"{case.least / RPM:g}..{case.most / RPM:g}/500"
    command: list[str | Path] = [PROGRAM, "rotor", "response", case.path, "--rpm", speeds, "--json"]
    command += ["--unbalance", f"{position} m: {UNBALANCE} kg m @ 0"]
    seconds = best_time(lambda: run(*command))
    with tempfile.NamedTemporaryFile("r") as kilobytes:
        run("time", "-f", "%M", "-o", kilobytes.name, *command)
        megabytes = int(kilobytes.read()) / 1024
    print(f"{case.name}, 'rotor response' as a whole process: {seconds * 1e3:.3g} ms, {megabytes:.0f} MB")


def measure(case: Case) -> None:
    position = rs.Rotor.load(case.path).nodes_pos[case.node]
    ours = native("rotor", case.path, str(case.least), str(case.most), str(position))
    compare_response(case, ours["response"])
    compare_campbell(case, ours["campbell"])
    compare_transient(case, ours["transient"])
    growth = ours["larger_response"]["seconds"] / ours["response"]["seconds"]
    print(f"{case.name}, response with 10x the elements: {growth:.1f}x the time")
    print(f"{case.name}, rig with 24 channels at 51.2 kHz: {1 / ours['rig_seconds']:.1f}x real time")
    report_whole_command(case, position)


def main() -> None:
    warnings.simplefilter("ignore")  # ROSS warns that its own example is from an older version.
    compressor = Path(rs.__file__).parent / "tests" / "data" / "compressor_example.toml"
    with tempfile.TemporaryDirectory() as folder:
        small = small_rotor(Path(folder) / "small.toml")
        measure(Case("small rotor", small, 500 * RPM, 6000 * RPM, 5, (30, 30, 30)))
    measure(Case("compressor", compressor, 4000 * RPM, 11000 * RPM, 29, (300, 30, 100)))


if __name__ == "__main__":
    main()
