"""The time and memory that `vectors` and `bode` take on a run-up of 4 GB, in several formats."""

import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import nptdms
import numpy as np
import soundfile
from numpy.typing import NDArray
from timing import PROGRAM, require_agreement, run

RATE_HZ = 25_600
BYTES = 4_000_000_000
CRITICAL_RPM = 1800


def run_up(channels: int, frames: int) -> Iterator[NDArray[np.float32]]:
    """Channels by frames, from 600 to 3000 rpm through one resonance; the last channel is the tach."""
    block = 1 << 18
    gains = np.linspace(0.02, 0.04, channels - 1, dtype=np.float32)[:, None]
    for first in range(0, frames, block):
        time_s = np.arange(first, first + block) / RATE_HZ
        rise = 40 * RATE_HZ / frames
        turns = time_s * (10 + rise / 2 * time_s)
        angle = 2 * np.pi * (turns - np.floor(turns)).astype(np.float32)
        ratio = 60 * (10 + rise * time_s[block // 2]) / CRITICAL_RPM
        response = ratio**2 / complex(1 - ratio**2, 0.1 * ratio)
        motion = np.float32(abs(response)) * np.cos(angle + np.float32(np.angle(response)))
        yield np.vstack([gains * motion, (angle < 0.6) * np.float32(0.8)])


def write_tdms(path: Path) -> None:
    with nptdms.TdmsWriter(path) as writer:
        for block in run_up(8, BYTES // 32):
            timing = {"wf_increment": 1 / RATE_HZ}
            writer.write_segment(
                [nptdms.ChannelObject("rig", f"c{c}", x, timing) for c, x in enumerate(block)]
            )


def write_wav(path: Path, channels: int, frames: int) -> None:
    with soundfile.SoundFile(path, "w", RATE_HZ, channels, "FLOAT") as sound:
        for block in run_up(channels, frames):
            sound.write(block.T)


def write_csv(path: Path) -> None:
    source = path.with_suffix(".wav")
    write_wav(source, 8, BYTES // 100)
    run(PROGRAM, "convert", source, "--output", path)
    source.unlink()


def measure(what: str, path: Path) -> None:
    usage = path.with_suffix(".usage")
    for command in ("vectors", "bode"):
        answer = json.loads(run("time", "-f", "%e %M", "-o", usage, PROGRAM, command, path, "--json"))
        if command == "bode":
            require_agreement(what, abs(answer["legs"][0]["resonances"][0]["rpm"] / CRITICAL_RPM - 1), 0.01)
        seconds, kilobytes = usage.read_text().split()
        size = f"{path.stat().st_size / 1e9:.1f} GB"
        print(
            f"{command}, {what}, {size}: {seconds} s, {int(kilobytes) / 1000:.0f} MB (300 allowed)",
            flush=True,
        )
    path.unlink()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for kind in sys.argv[1:] or ["tdms", "wav", "csv"]:
            file = Path(scratch) / f"run.{kind}"
            if kind == "wav":
                write_wav(file, 2, BYTES // 8)
            else:
                (write_tdms if kind == "tdms" else write_csv)(file)
            measure(f"{kind.upper()} of {2 if kind == 'wav' else 8} channels", file)
