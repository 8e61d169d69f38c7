"""PyTorch's side of the benchmarks.

Prints one line, "ready VERSION" or "absent REASON". Then each line of input, "WORKLOAD SIZE...", is
answered with the seconds that one run of that workload takes.

A workload is a generator: it sets itself up, checks its result, and then yields one time after
another.
"""

import functools
import sys
from time import perf_counter

try:
    import torch

    torch.cuda.init()
except Exception as error:  # Not installed, or installed with no CUDA driver to run on.
    print("absent", str(error).strip().partition("\n")[0] or type(error).__name__, flush=True)
    sys.exit()


def run_time(work, repeats=3):
    """Returns a run's time without the cost of starting and waiting, as Repeated.java does."""

    def seconds(frames):
        start = perf_counter()
        for _ in range(frames * repeats):
            work()
        torch.cuda.synchronize()
        return perf_counter() - start

    seconds(1)  # The card may have to switch over from Heddle.
    return (seconds(4) - seconds(2)) / 2 / repeats


def blur(width, height, radius):
    """A depthwise convolution along each axis of four half channels, in the faster of two layouts.

    It pads with zeros, which spares it the further pass that clamped edges would take.
    """
    taps = 2 * radius + 1
    bell = torch.exp(-2 * (torch.arange(-radius, radius + 1, dtype=torch.float64) / radius) ** 2)
    bell /= bell.sum()
    across = bell.half().repeat(4, 1, 1, 1).cuda()
    down = across.reshape(4, 1, taps, 1)
    planar = torch.rand(1, 4, height, width, dtype=torch.float16, device="cuda")

    def convolve(picture):
        rows = torch.nn.functional.conv2d(picture, across, padding=(0, radius), groups=4)
        return torch.nn.functional.conv2d(rows, down, padding=(radius, 0), groups=4)

    expected = (planar[0, :, -taps:, -taps:].cpu().double() * torch.outer(bell, bell)).sum((1, 2))
    pictures = (planar, planar.contiguous(memory_format=torch.channels_last))
    ways = [functools.partial(convolve, picture) for picture in pictures]
    for way in ways:
        actual = way()[0, :, -1 - radius, -1 - radius].cpu().double()
        if not torch.allclose(actual, expected, atol=5e-3):
            raise AssertionError("PyTorch's result is wrong")
    fastest = min(ways, key=run_time)
    while True:
        yield run_time(fastest)


WORKLOADS = {"blur": blur}


def main():
    print("ready", torch.__version__, flush=True)
    request = samples = None
    for line in sys.stdin:
        if line != request:
            name, *sizes = line.split()
            request, samples = line, WORKLOADS[name](*map(int, sizes))
        print(next(samples), flush=True)


if __name__ == "__main__":
    main()
