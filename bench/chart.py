"""Chart fitting and evaluation beside SciPy's RBFInterpolator, on simulated charts.

SciPy is given the transforms, widths and ridges that our search tried, and solves each with a Gaussian
kernel. It is not charged for scoring them or for validation, which RBFInterpolator does not offer.
"""

import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.interpolate import RBFInterpolator
from timing import PROGRAM, best_time, native, report, require_agreement, run

Array = NDArray[np.float64]
Chart = Callable[[Array, Array], tuple[Array, Array]]


def dynamic_factor(along: Array, across: Array) -> tuple[Array, Array]:
    """Places and values, from shares of the way along the curves and across them."""
    accuracy = 6 + 6 * across
    b = 0.25 * (accuracy - 5) ** (2 / 3)
    a = 50 + 56 * (1 - b)
    speed = along * (a + 14 - accuracy) ** 2 / 200
    return np.column_stack([speed, accuracy]), (1 + np.sqrt(200 * speed) / a) ** b


def friction(along: Array, across: Array) -> tuple[Array, Array]:
    reynolds, roughness = 4e3 * 2.5e4**along, 1e-5 * 5e3**across
    root = np.full_like(along, 7.0)
    for _ in range(20):
        root = -2 * np.log10(roughness / 3.7 + 2.51 * root / reynolds)
    return np.column_stack([reynolds, roughness]), root**-2


def scaled(values: Array, terms: list[float]) -> Array:
    power, origin, offset, scale = terms
    distance = np.abs(values - origin)
    image = values if power == 1 else np.log(distance) if power == 0 else distance**power
    return (image - offset) * scale


def scipy_fit(places: Array, values: Array, settings: dict[str, Any]) -> Callable[[Array], Array]:
    def inputs(at: Array) -> Array:
        return np.column_stack([scaled(at[:, k], terms) for k, terms in enumerate(settings["inputs"])])

    targets = scaled(values, settings["output"])
    fit = RBFInterpolator(inputs(places), targets, kernel="gaussian", epsilon=1, smoothing=settings["ridge"])
    power, _, offset, scale = settings["output"]

    def evaluate(at: Array) -> Array:
        image: Array = fit(inputs(at)) / scale + offset
        return np.exp(image) if power == 0 else image ** (1 / power)

    return evaluate


def save(path: Path, *columns: Array) -> Path:
    np.savetxt(path, np.column_stack(columns), fmt="%.12g", delimiter=",")
    return path


def compare(name: str, chart: Chart, curves: int, count: int, folder: Path) -> None:
    along, across = np.meshgrid(np.linspace(0, 1, count), np.linspace(0, 1, curves))
    places, values = chart(along.ravel(), across.ravel())
    queries, truth = chart(*np.random.default_rng(1).uniform(0.001, 0.999, (2, 1_000_000)))
    points_file = save(folder / "points.csv", places, values)
    queries_file = save(folder / "queries.csv", queries)
    ours = native("chart", points_file, queries_file)

    def search() -> None:
        for settings in ours["tried"]:
            with suppress(np.linalg.LinAlgError):
                scipy_fit(places, values, settings)

    peer = scipy_fit(places, values, ours["chosen"])
    our_error = np.abs(np.array(ours["first_values"]) / truth[:10000] - 1).max()
    peer_error = np.abs(peer(queries[:10000]) / truth[:10000] - 1).max()
    print(f"{name}: worst error {our_error:.4%}, SciPy's {peer_error:.4%}; {len(ours['tried'])} fits tried")
    require_agreement(name, our_error, 1.1 * peer_error + 2e-6)
    report(f"{name}, automatic fit", ours["fit_seconds"], "SciPy", best_time(search, 3), 3)
    peer_s = best_time(lambda: peer(queries), 2)
    report(f"{name}, a million values", ours["evaluation_seconds"], "SciPy", peer_s, 5)

    model = folder / "model.json"
    run(PROGRAM, "chart", "fit", points_file, "--output", model, "--force")
    command = (PROGRAM, "chart", "eval", model, queries_file, "--json")
    reading_s = best_time(lambda: np.loadtxt(queries_file, delimiter=","), 2)
    report(
        f"{name}, the same from a file",
        best_time(lambda: run(*command), 2),
        "NumPy and SciPy",
        reading_s + peer_s,
        2,
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        compare("Dynamic factor, 147 points", dynamic_factor, 7, 21, Path(folder))
        compare("Friction factor, 216 points", friction, 9, 24, Path(folder))


if __name__ == "__main__":
    main()
