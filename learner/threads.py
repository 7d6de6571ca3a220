from collections.abc import Callable
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

from threadpoolctl import ThreadpoolController

P = ParamSpec("P")
R = TypeVar("R")


def one_thread(function: Callable[P, R]) -> Callable[P, R]:
    """The fits are small. More threads only spin, and take the web server's core."""

    @wraps(function)
    def limited(*args: P.args, **kwargs: P.kwargs) -> R:
        with _thread_pools().limit(limits=1):
            return function(*args, **kwargs)

    return limited


@cache
def _thread_pools() -> Any:
    return ThreadpoolController()
