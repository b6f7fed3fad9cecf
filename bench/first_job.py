"""Order tracking against NumPy, reading CSV against pandas, and a typed job against hsbalance."""

import json
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.io import wavfile
from timing import PROGRAM, ROOT, best_time, native, report, require_agreement, run

RATE_HZ = 51200

HSBALANCE_JOB = """
import json
import hsbalance as hs
import numpy as np

found = hs.convert_matrix_to_cart([["170@112"], ["53@78"]])
trials = hs.convert_matrix_to_cart([["235@94", "185@115"], ["58@68", "77@104"]])
alpha = hs.Alpha()
alpha.add(A=found, B=trials, U=hs.convert_matrix_to_cart(["1.15@0", "1.15@0"]))
print(json.dumps(np.abs(hs.LeastSquares(A=found, alpha=alpha).solve()).ravel().tolist()))
"""


def made_signals(channels: int, frames: int) -> NDArray[np.float32]:
    """A row a channel, and then the key-phase."""
    random = np.random.default_rng(1)
    seconds = np.arange(frames) / RATE_HZ
    turns = 49.3 * seconds + 0.02 * np.sin(seconds) + 0.3
    signals = 0.1 * random.standard_normal((channels + 1, frames), dtype=np.float32)
    for channel in range(channels):
        signals[channel] += np.cos(2 * np.pi * turns - channel)
    signals[-1] += 5 * np.clip(0.5 + 20 * np.sin(2 * np.pi * turns), 0, 1)
    return signals


def track_by_resampling(signals: NDArray[np.float32]) -> NDArray[np.complex128]:
    """The usual computed order tracking: even steps of angle, then one Fourier bin a turn."""
    edges = edges_of(signals[-1])
    steps = 1024
    places = np.interp(np.arange((len(edges) - 1) * steps) / steps, np.arange(len(edges)), edges)
    before = places.astype(np.intp)
    share = (places - before).astype(np.float32)
    even = signals[:-1, before] * (1 - share) + signals[:-1, before + 1] * share
    basis = np.exp(-2j * np.pi * np.arange(steps) / steps)
    turns = even.reshape(len(even), -1, steps) @ np.stack([basis.real, basis.imag], 1).astype(np.float32)
    return np.asarray(2 / steps * turns.mean(axis=1) @ [1, 1j])


def track_by_demodulation(signals: NDArray[np.float32]) -> NDArray[np.complex128]:
    """Multiplies by the shaft's phasor and sums each turn."""
    edges = edges_of(signals[-1])
    starts = np.ceil(edges).astype(np.intp)
    angle = 2 * np.pi * np.interp(np.arange(starts[0], starts[-1]), edges, np.arange(len(edges)))
    turned = signals[:-1, starts[0] : starts[-1]] * np.exp(-1j * angle).astype(np.complex64)
    turns = 2 * np.add.reduceat(turned, starts[:-1] - starts[0], axis=1) / np.diff(starts)
    return np.asarray(turns.mean(axis=1))


def edges_of(tach: NDArray[np.float32]) -> NDArray[np.float64]:
    level = (tach.min() + tach.max()) / 2
    before = np.flatnonzero((tach[:-1] < level) & (tach[1:] >= level))
    return np.asarray(before + (level - tach[before]) / (tach[before + 1] - tach[before]))


def recordings(folder: Path) -> None:
    signals = made_signals(16, 60 * RATE_HZ)
    wav, csv = folder / "run.wav", folder / "run.csv"
    wavfile.write(wav, RATE_HZ, signals.T)
    table = np.c_[np.arange(1_000_000) / RATE_HZ, signals[-7:, :1_000_000].T]
    np.savetxt(
        csv, table, fmt=["%.8f"] + ["%.5f"] * 7, delimiter=",", header="t,a,b,c,d,e,f,tach", comments=""
    )
    ours = native("first_job", wav, csv)

    vectors = np.array(ours["vectors"]) @ [1, 1j]
    for peer in (track_by_resampling, track_by_demodulation):
        require_agreement(peer.__name__, np.abs(peer(signals) - vectors).max(), 2e-3)
    what = "Order tracking, 16 channels x 60 s at 51.2 kHz"
    report(what, ours["track_s"], "NumPy resampling", best_time(lambda: track_by_resampling(signals)), 20)
    report(what, ours["track_s"], "NumPy demodulation", best_time(lambda: track_by_demodulation(signals)), 2)

    require_agreement("CSV", abs(pd.read_csv(csv)["a"].iloc[-1] - ours["last_value"]), 1e-6)
    report(
        "CSV, 1,000,000 rows x 8", ours["read_s"], "pandas.read_csv", best_time(lambda: pd.read_csv(csv)), 2
    )

    for path in (wav, csv):
        print(f"heavyspot vectors on the {path.suffix}, whole process: {whole_process_s(path) * 1e3:.0f} ms")


def whole_process_s(recording: Path) -> float:
    return best_time(lambda: run(PROGRAM, "vectors", recording))


def typed_job() -> None:
    ours = (PROGRAM, "balance", ROOT / "examples" / "typed" / "job.toml", "--json")
    peer = (sys.executable, "-c", HSBALANCE_JOB)
    masses = [correction["mass_g"] for correction in json.loads(run(*ours))["corrections"]]
    require_agreement("Typed job", np.abs(np.subtract(masses, json.loads(run(*peer)))).max(), 1e-3)
    report(
        "Typed job, whole process",
        best_time(lambda: run(*ours), 20),
        "hsbalance",
        best_time(lambda: run(*peer)),
        20,
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        recordings(Path(scratch))
    typed_job()
