"""Long work, spread over all cores, with its progress reported."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Self, TypeVar

T = TypeVar("T")
R = TypeVar("R")

Progress = Callable[[str, int, int], None]  # what is being done, how much of it is, and of how much

_WORTH_STARTING = 1.5  # seconds of work left; a new process takes a third of that to load


class Workers:
    """Short work is done in this process. Others are started once some work proves long."""

    def __init__(self, progress: Progress = lambda *_: None, *, gives_way: bool = False) -> None:
        """In a server the others give way, since students' requests need the same cores."""
        self.progress, self._gives_way = progress, gives_way
        self._pool: ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        """End the others, and free their memory. More long work would start new ones."""
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None

    def start(self) -> None:
        """Start the others now, if that is nearly free. A fork need not load anything, but it is
        safe only while this process has one thread: it would copy the locks of the others."""
        threads = Path("/proc/self/task")
        if cores() > 1 and threads.is_dir() and len([*threads.iterdir()]) == 1:
            gc.freeze()  # or the collector would touch, and so copy, every page that they share
            self._pool = _pool("fork", self._gives_way)
            self._pool.submit(int).result()

    def map(self, label: str, function: Callable[[T], R], items: Sequence[T]) -> Iterator[R]:
        for results in self.in_batches(label, partial(_each, function), items, 10):
            yield from results

    def in_batches(
        self, label: str, function: Callable[[Sequence[T]], R], items: Sequence[T], size: int
    ) -> Iterator[R]:
        """The function's result for each batch, in order."""
        batches = [items[start : start + size] for start in range(0, len(items), size)]
        self.progress(label, 0, len(items))
        for done, result in enumerate(self._results(function, batches), 1):
            self.progress(label, min(done * size, len(items)), len(items))
            yield result

    def _results(self, function: Callable[[T], R], batches: Sequence[T]) -> Iterator[R]:
        for index, batch in enumerate(batches):
            if self._pool:
                yield from self._pool.map(function, batches[index:])
                return
            start = time.monotonic()
            result = function(batch)
            left = len(batches) - index - 1
            if left > 1 and (time.monotonic() - start) * left > _WORTH_STARTING and cores() > 1:
                self._pool = _pool("spawn", self._gives_way)
            yield result


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, 60)  # Windows can wait for no more


def lower_priority() -> None:
    if sys.platform != "win32":
        os.nice(19)


def _pool(method: str, gives_way: bool) -> ProcessPoolExecutor:
    context = multiprocessing.get_context(method)
    return ProcessPoolExecutor(cores(), context, _follow_parent, (gives_way,))


def _each(function: Callable[[T], R], items: Sequence[T]) -> list[R]:
    return [*map(function, items)]


def _follow_parent(gives_way: bool) -> None:
    """Ctrl-C is the parent's to handle, and a worker must not outlive a parent that is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    if gives_way:
        lower_priority()
    os.environ["RAYON_NUM_THREADS"] = "1"  # Typst's own threads would only get in the others' way
    gc.set_threshold(10_000)  # sheets are many small objects, and have no cycles
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
