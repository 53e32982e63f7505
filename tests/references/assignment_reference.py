"""Draws one student's given numbers, from docs/formats.md and docs/reference.md alone.

Run: python assignment_reference.py. It prints the numbers that assignment_test pins, and they must never change.
"""

from classroom_reference import stream


def below(draw, count):
    return int((draw() >> 11) / 2**53 * count)


if __name__ == "__main__":
    seed = stream(0, "Week 3\nstudent 7")()
    scores, values = stream(seed, "layer.0.head.0.scores"), stream(seed, "layer.0.head.0.v")
    lower = 4 + below(scores, 11)
    print("scores 2, 1, 0 become", (lower + 4 + below(scores, 11)) / 10, lower / 10, 0)
    print("the values become", [[below(values, 7) - 1 for _ in range(2)] for _ in range(3)])
