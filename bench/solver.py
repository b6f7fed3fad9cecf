"""The solver and the placement beside hsbalance, Clarabel and SCIP, checking that the answers agree."""

import cmath
import json
import math
import tempfile
import time
from pathlib import Path
from typing import Any, TypeAlias

import clarabel
import cvxpy as cp
import hsbalance as hs
import numpy as np
import pyscipopt
from numpy.typing import NDArray
from scipy import sparse
from timing import best_time, native, report, require_agreement

# Each is the as-found value and then one coefficient a plane.
Rows: TypeAlias = NDArray[np.complex128]
STOCK = [10.0, 5.0, 2.0]


def ours(problem: dict[str, Any]) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "problem.json"
        path.write_text(json.dumps(problem))
        return native("solver", path)


def our_weights(rows: Rows, **options: Any) -> tuple[Rows, float]:
    answer = ours({"rows": np.stack([rows.real, rows.imag], axis=-1).tolist(), **options})
    return np.array([complex(*parts) for parts in answer["weights"]]), answer["seconds"]


def random_rows(readings: int, planes: int, seed: int) -> Rows:
    random = np.random.default_rng(seed)
    return random.normal(size=(readings, planes + 1)) + 1j * random.normal(size=(readings, planes + 1))


def peak(rows: Rows, weights: Rows) -> float:
    return float(np.abs(rows[:, 0] + rows[:, 1:] @ weights).max())


def clarabel_min_max(rows: Rows) -> Rows:
    readings, planes = rows[:, 1:].shape
    cones = np.zeros((readings, 3, 2 * planes + 1))
    cones[:, 0, -1] = 1
    cones[:, 1, :-1] = np.hstack([rows[:, 1:].real, -rows[:, 1:].imag])
    cones[:, 2, :-1] = np.hstack([rows[:, 1:].imag, rows[:, 1:].real])
    offsets = np.column_stack([np.zeros(readings), rows[:, 0].real, rows[:, 0].imag]).ravel()
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    found = clarabel.DefaultSolver(
        sparse.csc_matrix((2 * planes + 1, 2 * planes + 1)),
        np.eye(2 * planes + 1)[-1],
        sparse.csc_matrix(-cones.reshape(3 * readings, -1)),
        offsets,
        [clarabel.SecondOrderConeT(3)] * readings,
        settings,
    ).solve()
    return np.array([complex(found.x[p], found.x[planes + p]) for p in range(planes)])


def hsbalance_min_max(rows: Rows) -> Rows:
    alpha = hs.Alpha()
    alpha.add(direct_matrix=rows[:, 1:])
    return np.asarray(hs.Min_max(A=rows[:, :1], alpha=alpha).solve()).ravel()


def time_min_max(readings: int, planes: int, target: float) -> None:
    rows = random_rows(readings, planes, seed=readings)
    what = f"min-max, {readings} readings x {planes} planes"
    weights, seconds = our_weights(rows, objective="min-max")
    require_agreement(what, abs(peak(rows, weights) / peak(rows, clarabel_min_max(rows)) - 1), 1e-6)
    repeats = 20 if readings < 200 else 2
    report(what, seconds, "Clarabel", best_time(lambda: clarabel_min_max(rows), repeats), target)
    if readings > 20:
        return  # hsbalance installs and calls Xpress, whose free licence refuses larger problems.
    require_agreement(what, peak(rows, weights) / peak(rows, hsbalance_min_max(rows)) - 1, 1e-6)
    report(what, seconds, "hsbalance", best_time(lambda: hsbalance_min_max(rows), repeats), target)


def time_other_objectives(readings: int, planes: int) -> None:
    rows = random_rows(readings, planes, seed=planes)
    w = cp.Variable(planes, complex=True)
    left = cp.abs(rows[:, 0] + rows[:, 1:] @ w)
    limit = 1.1 * peak(rows, clarabel_min_max(rows))
    variances = np.random.default_rng(0).uniform(0.002, 0.02, rows.shape)
    sizes = cp.hstack([np.ones(1), cp.abs(w)])
    spread = cp.norm(cp.multiply(np.sqrt(-2 * math.log(0.05) * variances), sizes[None, :]), axis=1)
    limits = [limit] * readings
    cases: list[tuple[str, dict[str, Any], Any, list[Any]]] = [
        ("least-squares", {"max_mass": 0.1}, cp.sum_squares(left), [cp.abs(w) <= 0.1]),
        ("min-max", {"max_mass": 0.1}, cp.max(left), [cp.abs(w) <= 0.1]),
        ("least-squares", {"limits": limits, "minimised": 6}, cp.sum_squares(left[:6]), [left <= limit]),
        ("least-weight", {"limits": limits}, cp.sum(cp.abs(w)), [left <= limit]),
        ("worst-case", {"variances": variances.tolist()}, cp.max(left + spread), []),
    ]
    for objective, options, cost, bounds in cases:
        what = f"{objective} with {next(iter(options))}, {readings} x {planes}"
        start = time.perf_counter()
        best = cp.Problem(cp.Minimize(cost), bounds).solve(solver=cp.CLARABEL)
        peer_seconds = time.perf_counter() - start
        w.value, seconds = our_weights(rows, objective=objective, **options)
        require_agreement(what, abs(cost.value - best) / max(best, 1e-2), 2e-6)
        require_agreement(what, max((np.max(bound.violation()) for bound in bounds), default=0), 1e-6)
        report(what, seconds, "cvxpy", peer_seconds, 2)


def scip_placement(target: complex, holes: int, tolerance: float) -> tuple[int, float]:
    """The fewest pieces within the tolerance or, if that is 0, the closest. Returns count and miss."""
    model = pyscipopt.Model()
    model.hideOutput()
    weights = {(h, m): cmath.rect(m, 2 * math.pi * h / holes) for h in range(holes) for m in STOCK}
    used = {key: model.addVar(vtype="B") for key in weights}
    for hole in range(holes):
        model.addCons(pyscipopt.quicksum(used[hole, mass] for mass in STOCK) <= 1)
    x, y, miss = model.addVar(lb=None), model.addVar(lb=None), model.addVar()
    model.addCons(x == pyscipopt.quicksum(weights[key].real * used[key] for key in used) - target.real)
    model.addCons(y == pyscipopt.quicksum(weights[key].imag * used[key] for key in used) - target.imag)
    model.addCons(x * x + y * y <= miss)
    if tolerance > 0:
        model.addCons(miss <= (tolerance * abs(target)) ** 2)
    model.setObjective(pyscipopt.quicksum(used.values()) if tolerance > 0 else 1e4 * miss)
    model.setParam("numerics/feastol", 1e-9)
    model.setParam("limits/time", 60)
    model.optimize()
    chosen = [weights[key] for key in used if model.getVal(used[key]) > 0.5]
    return len(chosen), abs(sum(chosen) - target)


def our_placement(target: complex, holes: int, tolerance: float) -> Any:
    return ours(
        {"holes": holes, "stock": STOCK, "target": [target.real, target.imag], "tolerance": tolerance}
    )


def time_placement(tolerance: float) -> None:
    target = cmath.rect(23.7, math.radians(131))
    what = f"3 sizes in 16 holes, {'the fewest within 1 %' if tolerance else 'the closest'}"
    found = our_placement(target, 16, tolerance)
    start = time.perf_counter()
    pieces, miss = scip_placement(target, 16, tolerance)
    peer_seconds = time.perf_counter() - start
    require_agreement(what, abs(found["pieces"] - pieces) if tolerance else found["miss"] - miss, 1e-9)
    report(what, found["seconds"], "SCIP (stopped)" if peer_seconds > 60 else "SCIP", peer_seconds, 100)


def time_many_holes() -> None:
    found = [our_placement(cmath.rect(0.1 * 1.6**k, 0.37 + k), 72, 0.01) for k in range(18)]
    times = sorted(1e3 * each["seconds"] for each in found)
    proven = sum(each["proven"] for each in found)
    print(
        f"3 sizes in 72 holes, 0.1 to 300 g: median {times[len(times) // 2]:.3g} ms, "
        f"longest {times[-1]:.3g} ms; {proven} of {len(found)} proven"
    )


if __name__ == "__main__":
    time_min_max(11, 4, 30)
    time_min_max(100, 20, 10)
    time_min_max(500, 50, 10)
    time_min_max(2400, 4, 10)
    time_other_objectives(11, 4)
    time_other_objectives(100, 20)
    time_many_holes()
    time_placement(0.01)
    time_placement(0)
