import time

PATIENCE_SECONDS = 90  # Only ever reached by a failing test.


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "The condition never came true"
        time.sleep(0.05)
    return result
