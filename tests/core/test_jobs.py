import pytest

from game.core.jobs.parallel import on_threads
from game.core.jobs.progress import Progress


def test_a_fault_is_reported_and_not_the_cancelling_that_it_causes():
    progress = Progress()

    def until_cancelled():
        while True:
            progress.check()

    def nested_fault():
        return on_threads([lambda: 1 / 0], 1, progress)

    with pytest.raises(ZeroDivisionError):
        on_threads([until_cancelled, nested_fault], 2, progress)
