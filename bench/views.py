"""Spectra and waterfalls against SciPy, in single precision and with all cores on both sides."""

import json
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import signal
from scipy.io import wavfile
from timing import PROGRAM, best_time, native, report, require_agreement, run

Floats = NDArray[np.float32]

RATE_HZ = 51200
ROWS = 50
WATERFALL_LINES = 2048

SCRIPT = """
import json, sys
from scipy import signal
from scipy.io import wavfile

rate, frames = wavfile.read(sys.argv[1])
powers = signal.spectrogram(frames.T, window="hann", nperseg=4096, noverlap=2048, scaling="spectrum")[2]
print(json.dumps((powers.mean(axis=-1) ** 0.5).tolist()))
"""


def powers_of(samples: Floats, length: int) -> Floats:
    """Lines by segments."""
    found = signal.spectrogram(
        samples, window="hann", nperseg=length, noverlap=length // 2, scaling="spectrum"
    )
    return np.asarray(found[2])


def welch(samples: Floats, length: int) -> Floats:
    return np.asarray(np.sqrt(signal.welch(samples, nperseg=length, scaling="spectrum")[1]))


def mean_spectrogram(samples: Floats, length: int) -> Floats:
    return np.asarray(np.sqrt(powers_of(samples, length).mean(axis=1)))


def waterfall(samples: Floats, length: int) -> Floats:
    """The highest of the segments in each even step of time."""
    powers = powers_of(samples, length)[: WATERFALL_LINES + 1]
    middles = np.arange(powers.shape[1]) * (length // 2) + (length - 1) / 2
    rows = middles * ROWS // len(samples)
    return np.asarray(np.sqrt(np.maximum.reduceat(powers, np.unique(rows, return_index=True)[1], axis=1)).T)


def on_each(view: Callable[[Floats, int], Floats], signals: Floats, length: int) -> list[Floats]:
    """A thread a core, a channel at a time, which is quicker than one call with several workers."""
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(lambda samples: view(samples, length), signals))


def agree(what: str, ours: ArrayLike, theirs: ArrayLike) -> None:
    require_agreement(what, float(np.abs(np.subtract(ours, theirs))[1:-1].max()), 1e-5)


def main() -> None:
    frames = 60 * RATE_HZ
    signals = 0.1 * np.random.default_rng(1).standard_normal((16, frames), dtype=np.float32)
    signals += np.cos(2 * np.pi * 49.3 / RATE_HZ * np.arange(frames))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "recording.wav"
        wavfile.write(path, RATE_HZ, signals.T)
        for length in (4096, 51200):
            ours = native("views", path, str(length), str(ROWS))
            agree("spectrum", ours["spectrum"], welch(signals[-1], length))
            agree("waterfall", ours["row"], waterfall(signals[-1], length)[0])
            for name, view in (("spectrum", welch), ("spectrum", mean_spectrogram), ("waterfall", waterfall)):
                peer_s = best_time(partial(on_each, view, signals, length), 3)
                report(
                    f"{name}, segments of {length}", ours[f"{name}_s"], f"SciPy {view.__name__}", peer_s, 2
                )

        command = partial(run, PROGRAM, "spectrum", path, "--lines", "2048", "--amplitude", "rms", "--json")
        script = partial(run, sys.executable, "-c", SCRIPT, path)
        agree("command", json.loads(command())["channels"][-1]["amplitudes"], json.loads(script())[-1])
        report("spectrum, whole process", best_time(command, 3), "a SciPy script", best_time(script, 3), 2)


if __name__ == "__main__":
    main()
