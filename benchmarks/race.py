"""Timing on a noisy machine: the runners take turns, and each keeps its best round."""

import gc
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple


class Peer(NamedTuple):
    name: str
    run: Callable[[], object]
    target: float | None = None
    """The most that our time may be, as a multiple of this peer's."""


class Race(NamedTuple):
    work: str
    ours: Callable[[], object]
    peers: list[Peer]
    rounds: int = 15

    def rows(self) -> Iterator[str]:
        runners = [self.ours, *(peer.run for peer in self.peers)]
        rounds = [[seconds(run) for run in runners] for _ in range(self.rounds)]
        ours, *theirs = map(min, zip(*rounds, strict=True))
        for peer, time_taken in zip(self.peers, theirs, strict=True):
            ratio, outcome = ours / time_taken, ""
            if peer.target is not None:
                outcome = f"{peer.target:.2f}: {'met' if ratio <= peer.target else 'missed'}"
            cells = [self.work, _ms(ours), peer.name, _ms(time_taken), f"{ratio:.2f}", outcome]
            yield f"| {' | '.join(cells)} |"


def seconds(run: Callable[[], object]) -> float:
    gc.collect()
    start = time.perf_counter()
    run()
    return time.perf_counter() - start


def _ms(seconds: float) -> str:
    return f"{seconds * 1000:,.0f} ms" if seconds > 0.01 else f"{seconds * 1000:.1f} ms"
