"""Writes spectra.json: SciPy's spectra of the signal that spectra_test.cpp makes too."""

import json
from pathlib import Path

import numpy as np
from scipy import signal

RATE_HZ = 1000
LENGTH = 120

k = np.arange(1500)
x = 3 + 2 * np.cos(0.41 * k) + np.cos(0.0007 * k * k) + (k * k * 7919 % 1009) / 1009
cut = {"fs": RATE_HZ, "nperseg": LENGTH, "scaling": "spectrum"}
names = {
    "hann": "hann",
    "flat-top": "flattop",
    "hamming": "hamming",
    "blackman-harris": "blackmanharris",
    "rectangular": "boxcar",
}
rms = {
    ours: np.sqrt(signal.welch(x, window=theirs, noverlap=LENGTH * 3 // 4, **cut)[1])
    for ours, theirs in names.items()
}
rows = np.sqrt(signal.spectrogram(x, window="hann", noverlap=0, **cut)[2]).T
reference = {
    "rms": {name: lines.round(7).tolist() for name, lines in rms.items()},
    "rows": rows.round(7).tolist(),
}
Path(__file__).with_name("spectra.json").write_text(json.dumps(reference) + "\n")
