"""Reading large UFF, LVM, TDMS and MAT files, beside the field's Python readers."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import lvm_read
import nptdms
import numpy as np
import pyuff
import scipy.io
from numpy.typing import NDArray
from timing import PROGRAM, best_time, native, report, require_agreement, run

RATE_HZ = 25_600
CHANNELS = 8


def signals(frames: int) -> NDArray[np.float64]:
    return np.random.default_rng(1).normal(size=(CHANNELS, frames))


def write_uff(path: Path, frames: int, *flags: str) -> None:
    """pyuff takes minutes to write this much text, so the file is ours, and pyuff checks it by reading it."""
    source = path.with_suffix(".source.mat")
    scipy.io.savemat(source, {"data": signals(frames).T, "fs": RATE_HZ})
    run(PROGRAM, "convert", source, "--output", path, *flags)
    source.unlink()


def write_lvm(path: Path) -> None:
    frames = 400_000
    tags = {"Samples": frames, "Y_Unit_Label": "g", "X_Dimension": "Time", "X0": 0, "Delta_X": 1 / RATE_HZ}
    head = ["LabVIEW Measurement\t", "Separator\tTab", "Decimal_Separator\t.", "X_Columns\tOne"]
    head += ["***End_of_Header***\t", "\t", f"Channels\t{CHANNELS}" + "\t" * CHANNELS]
    head += [tag + f"\t{value}" * CHANNELS + "\t" for tag, value in tags.items()]
    head += ["***End_of_Header***\t", "\t".join(["X_Value", *"abcdefgh", "Comment"])]
    table = np.c_[np.arange(frames) / RATE_HZ, signals(frames).T]
    np.savetxt(path, table, fmt="%.6f", delimiter="\t", header="\n".join(head), comments="")


def write_tdms(path: Path, segments: int, kind: str) -> None:
    with nptdms.TdmsWriter(path) as writer:
        for part in np.split(signals(4_096_000).astype(kind), segments, axis=1):
            timing = {"wf_increment": 1 / RATE_HZ}
            writer.write_segment([nptdms.ChannelObject("rig", str(c), x, timing) for c, x in enumerate(part)])


def read_uff(path: Path) -> Any:
    return pyuff.UFF(str(path)).read_sets()[-1]["data"]


def read_lvm(path: Path) -> Any:
    return lvm_read.read(str(path), read_from_pickle=False, dump_file=False)[0]["data"][:, CHANNELS]


def read_tdms(path: Path) -> Any:
    return [channel[:] for channel in nptdms.TdmsFile.read(path)["rig"].channels()][-1]


def pass_through_tdms(path: Path) -> None:
    with nptdms.TdmsFile.open(path) as file:
        for chunk in file.data_chunks():
            for channel in chunk["rig"].channels():
                _ = channel[:]


def compare(what: str, path: Path, peer: str, read: Callable[[Path], Any], target: float) -> None:
    [(ours_s, pass_s, frames, mean_square)] = native("readers", path)
    last = np.asarray(read(path), dtype=np.float64)
    require_agreement(what, abs(len(last) - frames) + abs(np.mean(last**2) - mean_square), 1e-6)
    report(
        f"{what}, {path.stat().st_size / 1e6:.0f} MB", ours_s, peer, best_time(lambda: read(path), 3), target
    )
    if read is read_tdms:
        peer_s = best_time(lambda: pass_through_tdms(path), 3)
        report("  a piece at a time, as commands read it", pass_s, peer, peer_s, target)
    path.unlink()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        uff, lvm, tdms, mat = (Path(scratch) / f"run.{ending}" for ending in ("uff", "lvm", "tdms", "mat"))
        write_uff(uff, 1_000_000, "--text")
        compare("UFF 58", uff, "pyuff", read_uff, 5)
        write_uff(uff, 4_000_000)
        compare("UFF 58b", uff, "pyuff", read_uff, 5)
        write_lvm(lvm)
        compare("LVM", lvm, "lvm_read", read_lvm, 5)
        for segments, kind in [(4000, "f8"), (160, "f8"), (1, "f4")]:
            write_tdms(tdms, segments, kind)
            compare(f"TDMS, {np.dtype(kind).name} in {segments} segments", tdms, "npTDMS", read_tdms, 2)
        for packed in (False, True):
            scipy.io.savemat(mat, {"data": signals(1_000_000).T}, do_compression=packed)
            what = "MAT, compressed" if packed else "MAT"
            compare(what, mat, "SciPy", lambda path: scipy.io.loadmat(path)["data"][:, -1], 2)
