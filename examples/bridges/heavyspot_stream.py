"""The messages of Heavyspot's sample stream, as docs/acquisition.md defines them."""

import json
import struct
import zlib


def message(kind: bytes, payload: bytes = b"") -> bytes:
    body = b"HSP" + kind + struct.pack("<II", len(payload), len(payload) ^ 0xFFFFFFFF) + payload
    return body + struct.pack("<I", zlib.crc32(body))


def description(rate_hz: float, channels: list[tuple[str, str]]) -> bytes:
    """`channels` holds a name and a unit for each. The samples that follow are 32-bit floats."""
    listed = [{"name": name, "unit": unit} for name, unit in channels]
    text = json.dumps({"version": 1, "rate_hz": rate_hz, "format": "f32", "channels": listed})
    return message(b"D", text.encode())


def samples(first_frame: int, frames: bytes) -> bytes:
    """`frames` holds every channel of the first frame, then every channel of the next, and so on."""
    return message(b"S", struct.pack("<Q", first_frame) + frames)


END = message(b"E")
