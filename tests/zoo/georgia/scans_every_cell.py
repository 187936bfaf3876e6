# Sorts by looking through all the pieces once for each of the 10000 cells.
# fault: time
# smallest: 1..850 *20
import sys
from collections.abc import Iterator


def descending(pieces: list[int]) -> Iterator[int]:
    for cell in range(10000, 0, -1):
        for i in range(len(pieces)):
            if pieces[i] == cell:
                yield cell


def main() -> None:
    numbers = map(int, sys.stdin.read().split())
    for _ in range(next(numbers)):
        order = descending([next(numbers) for _ in range(next(numbers))])
        value = 0
        for right in order:
            value ^= right - next(order, 0) - 1
        print("Georgia" if value else "Bob", "will win")


main()
