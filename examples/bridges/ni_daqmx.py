"""Serves an NI-DAQmx device's voltages to Heavyspot over TCP. UNTRIED ON HARDWARE.

    pip install nidaqmx
    python ni_daqmx.py cDAQ1Mod1/ai0:3 --rate 51200 --iepe cDAQ1Mod1/ai1:3
    heavyspot record --source tcp:localhost:7700 --output run.wav

Each connection starts the acquisition afresh. If the driver's buffer overflows, the connection is closed, and
Heavyspot shows the source as lost.
"""

import argparse
import socket

import heavyspot_stream as stream
import nidaqmx
import numpy as np
from nidaqmx.constants import AcquisitionType, Coupling, ExcitationSource
from nidaqmx.stream_readers import AnalogMultiChannelReader


def serve(link: socket.socket, options: argparse.Namespace) -> None:
    with nidaqmx.Task() as task:
        task.ai_channels.add_ai_voltage_chan(options.channels, min_val=-options.volts, max_val=options.volts)
        if options.iepe:
            powered = task.ai_channels[options.iepe]
            powered.ai_coupling = Coupling.AC
            powered.ai_excit_src = ExcitationSource.INTERNAL
            powered.ai_excit_val = 0.002  # Amperes
        task.timing.cfg_samp_clk_timing(
            options.rate, sample_mode=AcquisitionType.CONTINUOUS, samps_per_chan=int(10 * options.rate)
        )
        rate_hz = task.timing.samp_clk_rate  # The device may not offer the very rate asked for.
        link.sendall(stream.description(rate_hz, [(name, "V") for name in task.channel_names]))

        reader = AnalogMultiChannelReader(task.in_stream)
        block = np.empty((len(task.channel_names), int(rate_hz / 50) + 1))
        task.start()
        frame = 0
        while True:
            count = reader.read_many_sample(block, number_of_samples_per_channel=block.shape[1])
            link.sendall(stream.samples(frame, block[:, :count].T.astype("<f4").tobytes()))
            frame += count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("channels", help="such as cDAQ1Mod1/ai0:3")
    parser.add_argument("--rate", type=float, default=51200, help="samples a second")
    parser.add_argument("--volts", type=float, default=5, help="the input range")
    parser.add_argument("--iepe", help="those of the channels that power an IEPE sensor")
    parser.add_argument("--listen", default="127.0.0.1", help="0.0.0.0 lets other computers connect")
    parser.add_argument("--port", type=int, default=7700)
    options = parser.parse_args()
    with socket.create_server((options.listen, options.port)) as server:
        while True:
            with server.accept()[0] as link:
                try:
                    serve(link, options)
                except (ConnectionError, nidaqmx.DaqError) as error:
                    print(error)


if __name__ == "__main__":
    main()
