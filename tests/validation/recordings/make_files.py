"""Writes one small recording in each form that the readers must take, beside this script.

Every file holds x = 3 sin(0.1 k) + 0.5 and a pulse train, 120 samples at 2000 Hz. The field's own
libraries write them where they can, and read back those that are laid out here from a specification.
Run it with the packages in bench/requirements.txt.
"""

import struct
from pathlib import Path
from typing import Any

import hdf5storage
import lvm_read
import nptdms
import numpy as np
import openpyxl
import pyuff
import scipy.io
import soundfile
from numpy.typing import NDArray

HERE = Path(__file__).parent
RATE = 2000.0
K = np.arange(120)
T = K / RATE
X = 3 * np.sin(0.1 * K) + 0.5
TACH = np.where(K % 20 < 3, 5.0, 0.0)
CHANNELS = {"x": (X, "g"), "tach": (TACH, "V")}


def require_same(read: Any, name: str) -> None:
    np.testing.assert_allclose(read, CHANNELS[name][0], atol=2e-4)


def write_uff() -> None:
    for name, binary, even in [("text", 0, 1), ("binary", 1, 1), ("uneven", 0, 0), ("uneven-binary", 1, 0)]:
        path = HERE / f"{name}.uff"
        path.unlink(missing_ok=True)
        common = {"type": 58, "binary": binary, "rsp_dir": 1, "ref_node": 0, "ref_dir": 0}
        common |= {"abscissa_spacing": even, "orddenom_spec_data_type": 0, "ordinate_spec_data_type": 12}
        sets: list[dict[str, Any]] = [
            common
            | {"func_type": 1, "id1": channel, "rsp_node": node + 1, "x": T, "data": values}
            | {"abscissa_spec_data_type": 17, "ordinate_axis_units_lab": unit}
            for node, (channel, (values, unit)) in enumerate(CHANNELS.items())
        ]
        if name == "binary":
            sets.insert(1, sets[0] | {"func_type": 4, "data": X[:9] * 1j, "x": T[:9]})
        pyuff.UFF(str(path)).write_sets(sets, mode="add")


def tdms_text(text: str, order: str) -> bytes:
    return struct.pack(order + "I", len(text)) + text.encode()


def tdms_object(name: str, index: bytes, properties: dict[str, str | float], order: str) -> bytes:
    values = [
        tdms_text(key, order)
        + (
            struct.pack(order + "I", 0x20) + tdms_text(value, order)
            if isinstance(value, str)
            else struct.pack(order + "II", 7, value)
            if isinstance(value, int)
            else struct.pack(order + "Id", 10, value)
        )
        for key, value in properties.items()
    ]
    count = struct.pack(order + "I", len(values))
    return tdms_text(f"/'rig'/'{name}'", order) + index + count + b"".join(values)


def tdms_segment(contents: int, objects: list[bytes], data: bytes, order: str) -> bytes:
    meta = struct.pack(order + "I", len(objects)) + b"".join(objects) if objects else b""
    contents |= 8 | (6 if objects else 0) | (64 if order == ">" else 0)
    sizes = struct.pack(order + "IQQ", 4713, len(meta) + len(data), len(meta))
    return b"TDSm" + struct.pack("<I", contents) + sizes + meta + data


def waveform(unit: str) -> dict[str, str | float]:
    return {"wf_increment": 1 / RATE, "wf_start_offset": 0.0, "unit_string": unit}


def tdms_interleaved(order: str) -> bytes:
    index = struct.pack(order + "IIIQ", 20, 9, 1, 20)
    objects = [tdms_object(name, index, waveform(unit), order) for name, (_, unit) in CHANNELS.items()]
    rows = np.column_stack([X, TACH]).astype(order + "f4")
    first = tdms_segment(32, objects, rows[:60].tobytes(), order)
    return first + tdms_segment(32, [], rows[60:].tobytes(), order)


def tdms_daqmx() -> bytes:
    """x is a 16-bit count under a polynomial and then a line; the tach is bit 2 of a digital port."""
    widths = struct.pack("<III", 2, 4, 1)
    analogue = struct.pack("<IIIQI5I", 0x1269, 0xFFFFFFFF, 1, 60, 1, 3, 0, 2, 0, 0) + widths
    digital = struct.pack("<IIIQI3IBI", 0x126A, 0xFFFFFFFF, 1, 60, 1, 0, 1, 2, 0, 0) + widths

    def line(scale: int, slope: float, intercept: float) -> dict[str, str | float]:
        prefix = f"NI_Scale[{scale}]_"
        return {
            "NI_Number_Of_Scales": scale + 1,
            prefix + "Scale_Type": "Linear",
            prefix + "Linear_Slope": slope,
            prefix + "Linear_Y_Intercept": intercept,
            prefix + "Linear_Input_Source": scale - 1,
        }

    polynomial: dict[str, str | float] = {
        "NI_Scale[1]_Scale_Type": "Polynomial",
        "NI_Scale[1]_Polynomial_Coefficients_Size": 2,
        "NI_Scale[1]_Polynomial_Coefficients[0]": 1.0,
        "NI_Scale[1]_Polynomial_Coefficients[1]": 1e-3,
        "NI_Scale[1]_Polynomial_Input_Source": 0,
    }
    objects = [
        tdms_object("x", analogue, waveform("g") | polynomial | line(2, 0.1, 0.4), "<"),
        tdms_object("tach", digital, waveform("V") | line(1, 5.0, 0.0), "<"),
    ]
    counts = np.column_stack([K, np.round((X - 0.5) * 1e4)]).astype("<i2")
    port = np.where(TACH > 0, 0b0101, 0b1011).astype("u1")
    chunks = [counts[k : k + 60].tobytes() + port[k : k + 60].tobytes() for k in (0, 60)]
    return tdms_segment(128, objects, b"".join(chunks), "<")


def write_tdms() -> None:
    def channel(name: str, values: NDArray[Any], properties: dict[str, Any]) -> Any:
        return nptdms.ChannelObject("rig", name, values, properties)

    with nptdms.TdmsWriter(HERE / "segments.tdms") as writer:
        for part in np.split(K, [30, 60, 90, 97]):
            writer.write_segment([channel(n, v[part], waveform(u)) for n, (v, u) in CHANNELS.items()])
    with nptdms.TdmsWriter(HERE / "time-stamps.tdms") as writer:
        stamps = np.datetime64("2027-01-02T12:00") + K * np.timedelta64(500, "us")
        named = [channel(n, v, {"unit_string": u}) for n, (v, u) in CHANNELS.items()]
        writer.write_segment(
            [channel("When", stamps, {}), channel("notes", np.array(["a", "bc"]), {}), *named]
        )
    laid_out = {
        "interleaved": tdms_interleaved("<"),
        "big-endian": tdms_interleaved(">"),
        "daqmx": tdms_daqmx(),
    }
    for name, content in laid_out.items():
        (HERE / f"{name}.tdms").write_bytes(content)
        for each in nptdms.TdmsFile.read(HERE / f"{name}.tdms")["rig"].channels():
            require_same(each[:], each.name)


def lvm_segment(rows: NDArray[Any], x_columns: str) -> str:
    def tag(name: str, x: object, tach: object) -> str:
        return f"{name}\t{x}\t\t{tach}\t" if x_columns == "Multi" else f"{name}\t{x}\t{tach}\t"

    start = f"{T[rows[0]]:.16E}"
    lines = [
        "\t",
        tag("Channels", 2, ""),
        tag("Samples", len(rows), len(rows)),
        tag("Y_Unit_Label", "g", "V"),
    ]
    lines += [tag("X_Dimension", "Time", "Time"), tag("X0", start, start), tag("Delta_X", 1 / RATE, 1 / RATE)]
    lines += [
        "***End_of_Header***\t\t\t",
        "X_Value\tx\t" + "X_Value\t" * (x_columns == "Multi") + "tach\tComment",
    ]
    for k in rows:
        time = "" if x_columns == "No" else f"{T[k]:.6f}"
        lines.append(f"{time}\t{X[k]:.6f}\t" + f"{time}\t" * (x_columns == "Multi") + f"{TACH[k]:.6f}")
    return "\r\n".join(lines) + "\r\n"


def write_lvm() -> None:
    for x_columns, mark, segments in [("No", ",", 1), ("One", ".", 3), ("Multi", ".", 1)]:
        head = ["LabVIEW Measurement\t", "Writer_Version\t2", "Reader_Version\t2", "Separator\tTab"]
        head += [
            "Decimal_Separator\t.",
            "Multi_Headings\tYes",
            f"X_Columns\t{x_columns}",
            "***End_of_Header***\t",
        ]
        text = (
            "\r\n".join(head)
            + "\r\n"
            + "".join(lvm_segment(rows, x_columns) for rows in np.split(K, segments))
        )
        path = HERE / f"{x_columns.lower()}-time-column.lvm"
        path.write_bytes(text.replace(".", mark).encode())
        read = lvm_read.read(str(path), read_from_pickle=False, dump_file=False)
        column = read[0]["Channel names"].index("x")
        require_same(np.concatenate([read[s]["data"][:, column] for s in range(segments)]), "x")


def write_mat() -> None:
    names = np.array(list(CHANNELS), dtype=object)
    units = np.array(["g", "V"], dtype=object)
    table = {"data": np.column_stack([X, TACH]), "names": names, "units": units, "Fs": RATE}
    structs = {
        n: {"values": v.astype("f4"), "interval": 1 / RATE, "units": u} for n, (v, u) in CHANNELS.items()
    }
    runs = np.empty(2, dtype=object)
    runs[:] = [np.column_stack([X * gain, TACH, np.full(len(K), 500.0)]) for gain in (2, 1)]
    rows = {"run": {"t": T, "data": np.vstack([X, TACH]), "names": names}, "spectrum": X[:20] * 1j}
    scipy.io.savemat(
        HERE / "version-4.mat", {"x": X, "tach": TACH.astype("i2"), "Tinterval": 1 / RATE}, format="4"
    )
    for name, variables in {
        "table": table,
        "structs": structs,
        "cells": {"runs": runs},
        "rows": rows,
    }.items():
        scipy.io.savemat(HERE / f"{name}.mat", variables, do_compression=name in ("cells", "structs"))
    for name, variables in {"cells": {"runs": runs}, "rows": rows}.items():
        path = HERE / f"{name}-7.3.mat"
        path.unlink(missing_ok=True)
        hdf5storage.savemat(str(path), variables, store_python_metadata=False, compress_size_threshold=512)


def write_workbook() -> None:
    book = openpyxl.Workbook()
    book.active.append(["Speed", 1500])
    sheet = book.create_sheet("Data")
    sheet["B1"] = "Fan 3; as found"
    sheet.append([None, "Time [ms]", "x [g]", "tach [V]"])
    for row in zip(1000 * T, X, TACH, strict=True):
        sheet.append([None, *row])
    book.save(HERE / "sheets.xlsx")


def write_sound() -> None:
    frames = np.column_stack([X, TACH])
    soundfile.write(HERE / "eighths.flac", frames / 8, int(RATE), subtype="PCM_24")
    soundfile.write(HERE / "rf64.wav", frames, int(RATE), subtype="FLOAT", format="RF64")


if __name__ == "__main__":
    write_uff()
    write_tdms()
    write_lvm()
    write_mat()
    write_workbook()
    write_sound()
