"""A fixed piece of plain Python, to compare machines, and one shared machine with itself."""

import time


def milliseconds(job, *arguments):
    start = time.process_time()
    job(*arguments)
    return 1000 * (time.process_time() - start)


def yardstick():
    return milliseconds(sum, (n * n for n in range(100_000)))
