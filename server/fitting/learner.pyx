# cython: boundscheck=False, wraparound=False, cdivision=True, initializedcheck=False
"""The network of `klondike.engine.network` in floating point, with the gradient descent (Adam) that fits it."""

import random
from array import array

from libc.math cimport expf, sqrtf
from libc.stdint cimport uint16_t, uint64_t

from klondike.engine.network import ONE
from klondike.engine.traits import MOST_TRAITS, TRAITS

# The rows of the weights, as `Network` describes them.
cdef enum:
    WIDTH = 32
    BIASES = 32
    OUTPUT = 33
    FIRST_BIASES = 34
    FIRST_TRAIT = 35
    BATCH = 1024


cdef class Learner:
    """Keeps the latest `capacity` examples, and learns from batches that it picks among them at random."""

    cdef float[::1] weights, average, slope, momentum, spread, targets
    cdef uint16_t[::1] examples  # Each is a count, and then that many traits.
    cdef size_t capacity, stride, kept
    cdef uint64_t seed

    def __init__(self, capacity):
        size, chance = (FIRST_TRAIT + TRAITS) * WIDTH, random.Random(0)
        weights = array("f", [chance.gauss(0, 0.2) for _ in range(FIRST_TRAIT * WIDTH)])
        weights += array("f", [0]) * (TRAITS * WIDTH)
        self.weights, self.average = weights, weights[:]
        self.slope, self.momentum, self.spread = (array("f", [0]) * size for _ in range(3))
        self.capacity, self.stride, self.kept, self.seed = capacity, MOST_TRAITS + 1, 0, 1
        self.examples, self.targets = array("H", [0]) * (capacity * self.stride), array("f", [0]) * capacity

    def keep(self, int[::1] traits, float target):
        """Add an example: the traits of a position, and the chance that the network should give it."""
        cdef size_t index, place = self.kept % self.capacity
        self.examples[place * self.stride], self.targets[place] = len(traits), target
        for index in range(len(traits)):
            self.examples[place * self.stride + 1 + index] = traits[index]
        self.kept += 1

    def learn(self, size_t examples, float rate):
        """Take a step for each batch of these many examples. Return their mean squared error."""
        cdef size_t batch, index
        cdef double squares = 0
        for batch in range(examples // BATCH):
            for index in range(BATCH):
                self.seed = self.seed * 6364136223846793005ULL + 1442695040888963407ULL
                squares += self.add_slope((self.seed >> 33) % min(self.kept, self.capacity)) ** 2
            self.step(rate)
        return squares / examples

    def rounded(self, short[::1] into):
        """Write the weights as `Network` takes them. They are averaged over the last steps, which evens out noise."""
        cdef size_t index
        cdef float one = ONE
        for index in range(len(into)):
            into[index] = <short>(self.average[index] * one + (0.5 if self.average[index] > 0 else -0.5))

    cdef float add_slope(self, size_t place) noexcept:
        """Add the gradient of one example's cross-entropy to `slope`, and return its error."""
        cdef float* weights = &self.weights[0]
        cdef float* slope = &self.slope[0]
        cdef uint16_t* example = &self.examples[place * self.stride]
        cdef float first[WIDTH]
        cdef float second[WIDTH]
        cdef float blame[WIDTH]
        cdef float total, error, output = 0
        cdef size_t index, row, unit
        for unit in range(WIDTH):
            first[unit], blame[unit] = weights[FIRST_BIASES * WIDTH + unit], 0
        for index in range(1, example[0] + 1):
            row = (FIRST_TRAIT + example[index]) * WIDTH
            for unit in range(WIDTH):
                first[unit] += weights[row + unit]
        for unit in range(WIDTH):
            first[unit] = max(first[unit], 0)
        for row in range(WIDTH):
            total = weights[BIASES * WIDTH + row]
            for unit in range(WIDTH):
                total += first[unit] * weights[row * WIDTH + unit]
            second[row] = max(total, 0)
            output += second[row] * weights[OUTPUT * WIDTH + row]

        error = 1 / (1 + expf(-min(max(output, -20), 20))) - self.targets[place]
        for row in range(WIDTH):
            if second[row] > 0:
                total = error * weights[OUTPUT * WIDTH + row]
                slope[OUTPUT * WIDTH + row] += error * second[row]
                slope[BIASES * WIDTH + row] += total
                for unit in range(WIDTH):
                    blame[unit] += total * weights[row * WIDTH + unit]
                for unit in range(WIDTH):
                    slope[row * WIDTH + unit] += total * first[unit]
        for unit in range(WIDTH):
            blame[unit] = blame[unit] if first[unit] > 0 else 0
            slope[FIRST_BIASES * WIDTH + unit] += blame[unit]
        for index in range(1, example[0] + 1):
            row = (FIRST_TRAIT + example[index]) * WIDTH
            for unit in range(WIDTH):
                slope[row + unit] += blame[unit]
        return error

    cdef void step(self, float rate) noexcept:
        """The large constant under the root keeps a rare trait from taking big steps on a few examples."""
        cdef float* weights = &self.weights[0]
        cdef float* average = &self.average[0]
        cdef float* slope = &self.slope[0]
        cdef float* momentum = &self.momentum[0]
        cdef float* spread = &self.spread[0]
        cdef float keep = 1 - 0.02 * rate, tenth = 0.1, hundredth = 0.01, floor = 0.003, tiny = 1e-12
        cdef size_t index, size = len(self.weights)
        for index in range(size):
            momentum[index] += tenth * (slope[index] + tiny - momentum[index])
            spread[index] += hundredth * (slope[index] * slope[index] + floor - spread[index])
            weights[index] = keep * weights[index] - rate * momentum[index] / sqrtf(spread[index])
            slope[index] = 0
        for index in range(size):
            average[index] += hundredth * (weights[index] - average[index])
