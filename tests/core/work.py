"""Work for the tests of jobs. A worker has to be able to import it."""

import os
import time

from game.storage.errors import InputError


def squares(count, progress):
    progress.stage, progress.total = "Squaring", count
    for number in range(count):
        progress.advance(1)
        yield None
        yield number**2


def failing(progress):
    yield 1
    raise InputError("it went wrong")


def endless(progress):
    while True:
        time.sleep(0.001)
        yield os.getpid()


def process_id(progress):
    progress.advance(5)
    time.sleep(0.2)
    return os.getpid()
