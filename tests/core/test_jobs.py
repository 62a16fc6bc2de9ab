import pytest

from game.core.progress import Progress, run_jobs


def test_a_fault_is_reported_and_not_the_cancelling_that_it_causes():
    progress = Progress()

    def until_cancelled():
        while True:
            progress.check()

    def nested_fault():
        return run_jobs([lambda: 1 / 0], 1, progress)

    with pytest.raises(ZeroDivisionError):
        run_jobs([until_cancelled, nested_fault], 2, progress)
