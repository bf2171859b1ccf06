# cython: infer_types=True, boundscheck=False, wraparound=False, cdivision=True, initializedcheck=False
"""A small neural network that turns a position's traits into the log-odds of a win.

It works in whole numbers, so every machine gets the same result. The package build compiles this file; it also runs as
it is.
"""

from __future__ import annotations

from collections.abc import Sequence

try:
    import cython
except ModuleNotFoundError:
    from klondike.solver import uncompiled as cython

WIDTH = 32  # Of both hidden layers. The code says 32 outright, so that the C compiler can use vector instructions.
ONE = 512  # The whole number that stands for 1.


@cython.final
@cython.cclass
class Network:
    """The weights are rows of `WIDTH` numbers.

    First come the second layer's rows, one for each of its units. Then come a row of that layer's biases, a row of
    output weights and a row of the first layer's biases. After them, each trait has a row to add to the first layer.
    """

    weights: cython.short[::1]

    def __init__(self, weights: Sequence[int]) -> None:
        self.weights = weights

    def log_odds(self, traits: cython.int[::1], count: cython.int) -> float:
        """For the position that has the first `count` of these traits."""
        first: cython.short[32] = [0] * 32
        unit: cython.size_t
        index: cython.size_t
        row: cython.size_t
        for unit in range(32):
            first[unit] = self.weights[34 * 32 + unit]
        for index in range(count):
            row = (35 + traits[index]) * 32
            for unit in range(32):
                first[unit] += self.weights[row + unit]
        for unit in range(32):
            first[unit] = max(first[unit], 0)

        output: cython.longlong = 0
        for row in range(32):
            second: cython.int = self.weights[32 * 32 + row] * 512
            for unit in range(32):
                second += first[unit] * self.weights[row * 32 + unit]
            if second > 0:
                output += second // 512 * self.weights[33 * 32 + row]
        return output / 262144.0
