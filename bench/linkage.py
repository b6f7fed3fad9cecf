"""The five-bar linkage: design against SciPy's differential evolution, and learning against its LSODA."""

import math
import time
from statistics import median
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.integrate import solve_ivp
from scipy.optimize import differential_evolution
from timing import ROOT, best_time, native, report, require_agreement

Array = NDArray[np.float64]

CENTRE, SPEED, GRAVITY = 0.353553, math.pi / 2, 9.81
L1, L2, L3, L4, L5 = 0.1, CENTRE * math.sqrt(2), 0.54, 0.25, 0.55
M1, M2, M3, M4 = 0.157, 0.785, 0.848, 0.393
I1, I2, I3, I4 = 0.0005, 0.0164, 0.0206, 0.0082
TRIALS = 6
BEST_RMS = 0.720172

# Twenty points are the paper's, and the cheapest for SciPy. Heavyspot's own search takes 360.
RADIUS = L1 * np.exp(2j * np.pi * np.arange(20) / 20)
TOOL, TOOL_SPEED, TOOL_ACCELERATION = CENTRE * (1 + 1j) + RADIUS, 1j * SPEED * RADIUS, -(SPEED**2) * RADIUS


def rms_acceleration(lengths: Array) -> float:
    l3, l4, l5 = lengths
    middle = math.hypot(CENTRE - l5, CENTRE)
    lack = max(L1 + l4 + l5 - L2 - l3, L1 + l4 + abs(L2 - l3) - l5)
    lack = max(lack, middle + L1 - l3 - l4, abs(l3 - l4) - middle + L1)
    if lack > 0:
        return float(1e3 + lack)
    ray = TOOL - l5
    distance = abs(ray)
    arm = l4 * ray / distance * np.exp(-1j * np.arccos((distance**2 + l4**2 - l3**2) / (2 * distance * l4)))
    link = np.conj(ray - arm)
    lever = (1j * link * arm).real
    speed = (link * TOOL_SPEED).real / lever
    slip = abs(TOOL_SPEED - 1j * speed * arm) ** 2
    acceleration = ((link * (TOOL_ACCELERATION + speed**2 * arm)).real + slip) / lever
    return math.sqrt(acceleration @ acceleration / len(acceleration))


def wanted(t: float) -> tuple[float, float, float, float]:
    """Both angles and both speeds."""
    c, s = math.cos(SPEED * t), math.sin(SPEED * t)
    x, y = CENTRE + L1 * c - L5, CENTRE + L1 * s
    distance = math.hypot(x, y)
    servo = math.atan2(y, x) - math.acos((distance**2 + L4**2 - L3**2) / (2 * distance * L4))
    ax, ay = L4 * math.cos(servo), L4 * math.sin(servo)
    return SPEED * t, servo, SPEED, L1 * SPEED * ((y - ay) * c - (x - ax) * s) / (ax * y - ay * x)


def accelerations(q1: float, q4: float, w1: float, w4: float, u1: float, u4: float) -> tuple[float, float]:
    """Lagrange's equations for the closed chain, with the links as vectors."""
    x1, y1, x4, y4 = L1 * math.cos(q1), L1 * math.sin(q1), L4 * math.cos(q4), L4 * math.sin(q4)
    dx, dy = L5 + x4 - x1, y4 - y1
    span = dx * dx + dy * dy
    along = (span + L2 * L2 - L3 * L3) / (2 * span)
    across = math.sqrt(L2 * L2 / span - along * along)
    x2, y2 = along * dx - across * dy, along * dy + across * dx
    x3, y3 = x2 - dx, y2 - dy
    area = x2 * y3 - y2 * x3
    j21, j24 = (y1 * x3 - x1 * y3) / area, (x4 * y3 - y4 * x3) / area
    j31, j34 = (y1 * x2 - x1 * y2) / area, (x4 * y2 - y4 * x2) / area
    s1, s2, s3, s4 = w1 * w1, (j21 * w1 + j24 * w4) ** 2, (j31 * w1 + j34 * w4) ** 2, w4 * w4
    px, py = s1 * x1 + s2 * x2 - s4 * x4 - s3 * x3, s1 * y1 + s2 * y2 - s4 * y4 - s3 * y3
    m11, m14, m44 = I1, 0.0, I4
    u1, u4 = u1 - GRAVITY * M1 * x1 / 2, u4 - GRAVITY * M4 * x4 / 2
    for mass, inertia, x, y, j1, j4, spin, drift, bx, by, dx, dy in (
        (M2, I2, x2 / 2, y2 / 2, j21, j24, s2, (px * x3 + py * y3) / area, x1, y1, 0.0, 0.0),
        (M3, I3, x3 / 2, y3 / 2, j31, j34, s3, (px * x2 + py * y2) / area, 0.0, 0.0, x4, y4),
    ):
        vx1, vy1, vx4, vy4 = -by - j1 * y, bx + j1 * x, -dy - j4 * y, dx + j4 * x
        ax = -s1 * bx - s4 * dx - drift * y - spin * x
        ay = GRAVITY - s1 * by - s4 * dy + drift * x - spin * y
        m11 += mass * (vx1 * vx1 + vy1 * vy1) + inertia * j1 * j1
        m14 += mass * (vx1 * vx4 + vy1 * vy4) + inertia * j1 * j4
        m44 += mass * (vx4 * vx4 + vy4 * vy4) + inertia * j4 * j4
        u1 -= mass * (vx1 * ax + vy1 * ay) + inertia * drift * j1
        u4 -= mass * (vx4 * ax + vy4 * ay) + inertia * drift * j4
    determinant = m11 * m44 - m14 * m14
    return (m44 * u1 - m14 * u4) / determinant, (m11 * u4 - m14 * u1) / determinant


def integrate(kp: float, growth: float, method: str, rtol: float, atol: float, dense: bool = False) -> Any:
    """All trials as one system, each fed the sum of the feedback of those before it."""

    def slopes(t: float, state: Array) -> list[float]:
        r1, r4, v1, v4 = wanted(t)
        kd = 100 * math.exp(growth * t)
        u1, u4 = -math.sin(t), math.exp(-t) - 1
        out: list[float] = []
        for q1, q4, w1, w4 in state.reshape(TRIALS, 4).tolist():
            u1 += kp * (r1 - q1) + kd * (v1 - w1)
            u4 += kp * (r4 - q4) + kd * (v4 - w4)
            out += (w1, w4, *accelerations(q1, q4, w1, w4, u1, u4))
        return out

    return solve_ivp(slopes, (0, 4), wanted(0) * TRIALS, method, rtol=rtol, atol=atol, dense_output=dense)


def peak_servo_errors(solution: Any) -> Array:
    times = np.concatenate([np.geomspace(1e-5, 0.1, 4000), np.linspace(0.1, 4, 8000)])
    return np.asarray(abs(solution.sol(times)[1::4] - [wanted(t)[1] for t in times]).max(axis=1))


def compare_designs(ours: Any) -> None:
    seconds, excess = [], []
    for seed in range(5):
        start = time.perf_counter()
        found = differential_evolution(rms_acceleration, [(0.2, 0.6), (0.1, 0.3), (0.2, 0.6)], rng=seed)
        seconds.append(time.perf_counter() - start)
        excess.append(found.fun - BEST_RMS)
    require_agreement("SciPy's design", median(excess), 5e-3)
    for mode, target in (("dense", 10), ("paper", 2)):
        worst = max(abs(run["rms"] - BEST_RMS) for run in ours[mode])
        require_agreement(f"The {mode} design", worst, median(excess) if mode == "dense" else 2e-3)
        what = f"Design, {mode} (rms within {worst:.0e}; SciPy's {median(excess):.0e})"
        report(what, median(run["seconds"] for run in ours[mode]), "SciPy", median(seconds), target)


def compare_learning(law: str, kp: float, growth: float, ours: Any) -> None:
    exact = peak_servo_errors(integrate(kp, growth, "Radau", 1e-11, 1e-13, dense=True))
    theirs = abs(peak_servo_errors(integrate(kp, growth, "LSODA", 1e-8, 1e-10, dense=True)) / exact - 1).max()
    own = abs(ours["servo_errors"] / exact - 1).max()
    require_agreement(f"Errors of the {law} law", own, theirs)
    what = f"Six {law} trials (errors within {own:.0e} of Radau's; LSODA's {theirs:.0e})"
    report(
        what, ours["seconds"], "LSODA", best_time(lambda: integrate(kp, growth, "LSODA", 1e-8, 1e-10), 3), 5
    )


def main() -> None:
    ours = native("linkage", ROOT / "examples" / "linkage" / "paper.toml")
    compare_designs(ours)
    compare_learning("pd", 200, 0, ours["pd"])
    compare_learning("exponential-d", 0, 0.8, ours["exponential-d"])


if __name__ == "__main__":
    main()
