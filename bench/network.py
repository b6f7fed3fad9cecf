"""The paper's network beside eager PyTorch: the same gradient, and the time of a training epoch."""

import math
import tempfile
from pathlib import Path

import numpy as np
import torch
from timing import best_time, native, report, require_agreement
from torch import Tensor, nn

SAMPLES = 7500
BATCH = 128
EPOCHS = 3


def steady_run() -> Tensor:
    """Rows of 18 inputs and 4 targets, each a noisy sine at the running speed."""
    random = np.random.default_rng(1)
    angle = 2 * math.pi * 24.98 * np.arange(SAMPLES)[:, None] / 500 + random.uniform(0, 2 * math.pi, 22)
    rows = math.sqrt(2) * np.cos(angle) + random.normal(0, 0.01, angle.shape)
    return torch.tensor(rows, dtype=torch.float32)


def in_torch_order(flat: list[float]) -> list[Tensor]:
    """Our parameters, laid out as in src/learn/conv_network.h, as the tensors of `network`."""
    second, second_bias, first, last, dense, last_bias = torch.tensor(flat).split(
        [3 * 128 * 64, 64, 4 * 128, 4 * 64, 4 * 19, 1]
    )
    dense, first = dense.view(4, 19), first.view(4, 128)
    return [
        *(dense[:, :18], dense[:, 18]),
        *(first[:3].T[:, None], first[3]),
        *(second.view(3, 128, 64).permute(2, 1, 0), second_bias),
        *(last.view(4, 64).T[None], last_bias),
    ]


def network(parameters: list[float]) -> nn.Module:
    model = nn.Sequential(
        *(nn.Linear(18, 4), nn.Unflatten(1, (1, 4))),
        *(nn.Conv1d(1, 128, 3, padding=1), nn.ReLU()),
        *(nn.Conv1d(128, 64, 3, padding=1), nn.ReLU()),
        *(nn.ConstantPad1d((1, 2), 0), nn.Conv1d(64, 1, 4), nn.Flatten()),
    )
    for theirs, ours in zip(model.parameters(), in_torch_order(parameters), strict=True):
        theirs.data.copy_(ours)
    return model


def backward(model: nn.Module, rows: Tensor) -> float:
    model.zero_grad()
    loss = 2 * nn.functional.mse_loss(model(rows[:, :18]), rows[:, 18:])
    torch.autograd.backward(loss)
    return float(loss.item())


def train(parameters: list[float], rows: Tensor) -> float:
    """The mean loss of the last epoch."""
    model = network(parameters)
    adam = torch.optim.Adam(model.parameters(), lr=1e-3)
    for _ in range(EPOCHS):
        total = 0.0
        for batch in rows[torch.randperm(SAMPLES)].split(BATCH):
            total += backward(model, batch) * len(batch)
            adam.step()
    return total / SAMPLES


def main() -> None:
    torch.manual_seed(1)
    rows = steady_run()
    with tempfile.TemporaryDirectory() as folder:
        rows.numpy().tofile(Path(folder) / "rows.f32")
        ours = native("network", Path(folder) / "rows.f32")

    model = network(ours["parameters"])
    require_agreement("loss", abs(backward(model, rows[:BATCH]) / ours["loss"] - 1), 1e-5)
    pairs = zip(model.parameters(), in_torch_order(ours["gradient"]), strict=True)
    worst = max(float((mine - theirs.grad).abs().max() / mine.abs().max()) for theirs, mine in pairs)
    require_agreement("gradient", worst, 1e-4)
    print(f"gradients differ from PyTorch {torch.__version__} by at most {worst:.1e} of a layer's largest")
    # The two shuffle differently, so their losses agree only roughly.
    require_agreement(
        "trained loss", abs(math.log(train(ours["parameters"], rows) / ours["losses"][-1])), 0.5
    )

    for threads, ours_s in enumerate(ours["epoch_s"], start=1):
        torch.set_num_threads(threads)
        peer_s = best_time(lambda: train(ours["parameters"], rows), 3) / EPOCHS
        report(f"one epoch, {threads} thread(s)", ours_s, "PyTorch", peer_s, 3)


if __name__ == "__main__":
    main()
