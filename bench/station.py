"""The station at its stated load: 24 channels at 51.2 kHz over TCP on loopback, recorded while one page
watches and another has hung. It takes ten minutes, or the seconds given, and 3 GB of temporary space."""

import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from timing import PROGRAM, ROOT

sys.path.insert(0, str(ROOT / "examples" / "bridges"))
import heavyspot_stream as stream  # noqa: E402

RATE = 51200
PACKET = 1024
CHANNELS = (
    [("tach", "V"), ("tach 2", "V")]
    + [(f"{axis}{n}", "um") for n in range(1, 9) for axis in "xy"]
    + [(f"a{n}", "g") for n in range(1, 7)]
)


def one_second() -> NDArray[np.float32]:
    """3000 rpm, with a second shaft at 1800."""
    time_s = np.arange(RATE)[:, None] / RATE
    frames = 30 * np.cos(2 * np.pi * 50 * time_s - np.arange(24) * np.pi / 2 - np.arange(24) / 7)
    frames[:, :2] = 5 * (np.mod(time_s * [50, 30], 1) < 0.1)
    frames += np.random.default_rng(1).normal(size=frames.shape) * ([0.02] * 2 + [1] * 22)
    return np.asarray(frames, dtype=np.float32)


def bridge(server: socket.socket, frames: NDArray[np.float32]) -> None:
    """Like hardware with half a second of buffer, it drops what is not taken in time."""
    with server.accept()[0] as link, suppress(ConnectionError):
        link.sendall(stream.description(RATE, CHANNELS))
        start = time.monotonic()
        for first in range(0, 2**50, PACKET):
            early = start + (first + PACKET) / RATE - time.monotonic()
            time.sleep(max(early, 0))
            if early > -0.5:
                link.sendall(stream.samples(first, frames[first % RATE :][:PACKET].tobytes()))


def call(url: str, body: object = None) -> Any:
    data = None if body is None else json.dumps(body).encode()
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(urllib.request.Request(url, data, {"Content-Type": "application/json"})) as reply:
        return json.load(reply)


def usage(pid: int) -> tuple[float, float]:
    """Seconds of processor time so far, and resident megabytes."""
    fields = Path(f"/proc/{pid}/stat").read_text().split()
    ticks, pages = int(fields[13]) + int(fields[14]), int(fields[23])
    return ticks / os.sysconf("SC_CLK_TCK"), pages * os.sysconf("SC_PAGESIZE") / 1e6


def wrong_frames(path: Path, frames: NDArray[np.float32], seconds: int) -> int:
    """Compares every recorded sample with what was sent."""
    offset = path.stat().st_size - seconds * frames.nbytes
    recorded = np.memmap(path, np.float32, "r", offset, (seconds, RATE, len(CHANNELS)))
    expected = np.roll(frames, -np.flatnonzero((frames == recorded[0, 0]).all(axis=1))[0], axis=0)
    return sum(int((second != expected).any(axis=1).sum()) for second in recorded)


def measure(url: str, pid: int, workspace: Path, seconds: int) -> None:
    frames = one_second()
    server = socket.create_server(("127.0.0.1", 0))
    threading.Thread(target=bridge, args=(server, frames), daemon=True).start()
    call(url + "api/live/connect", {"source": f"tcp:127.0.0.1:{server.getsockname()[1]}"})
    host = url.split("/")[2]
    hung = socket.create_connection(("127.0.0.1", int(host.split(":")[1])))
    hung.sendall(f"GET /api/live/events?channel=2&top_hz=500 HTTP/1.1\r\nHost: {host}\r\n\r\n".encode())

    watch = ["node", str(ROOT / "bench" / "station_page.cjs"), url, str(seconds)]
    with subprocess.Popen(watch, stdout=subprocess.PIPE, text=True) as page:
        assert page.stdout is not None
        page.stdout.readline()
        name = call(url + "api/live/record", {"duration": f"{seconds} s"})["file"]
        start, samples = time.monotonic(), [usage(pid)]
        while (now := call(url + "api/live"))["recording"]["running"]:
            time.sleep(1)
            samples.append(usage(pid))
        cores = (samples[-1][0] - samples[0][0]) / (time.monotonic() - start)
        updates = float(page.stdout.readline())

    if now["recording"]["fault"]:
        sys.exit(now["recording"]["fault"])
    wrong = wrong_frames(workspace / "live" / "recordings" / name, frames, seconds)
    print(f"frames lost or wrong: {wrong} of {seconds * RATE} (target 0)")
    print(f"server: {cores:.3f} of a core (target under 0.5)")
    print("resident MB at each tenth:", *(f"{mb:.0f}" for _, mb in samples[:: max(len(samples) // 10, 1)]))
    print(f"page: {updates:.1f} updates a second (target 20)")


def main() -> None:
    with tempfile.TemporaryDirectory() as workspace:
        command = [str(PROGRAM), "station", "--port", "0", "--no-browser", "--workspace", workspace]
        with subprocess.Popen(
            command, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True
        ) as station:
            try:
                assert station.stderr is not None
                url = re.findall(r"http\S+", station.stderr.readline())[0]
                measure(url, station.pid, Path(workspace), int(sys.argv[1]) if sys.argv[1:] else 600)
            finally:
                station.terminate()


if __name__ == "__main__":
    main()
