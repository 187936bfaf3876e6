"""A right World Ender engine, on the line protocol."""

import sys


def unpaired(piles: list[int]) -> list[int]:
    """One pile of each size that an odd number of piles have, smallest first."""
    odd: dict[int, int] = {}
    for index, size in enumerate(piles):
        if size and odd.pop(size, None) is None:
            odd[size] = index
    return [odd[size] for size in sorted(odd)]


def pair_up(piles: list[int]) -> None:
    *others, largest = unpaired(piles)
    piles[largest] = piles[others.pop(0)] if len(others) % 2 else 0
    for smaller, larger in zip(others[::2], others[1::2]):
        piles[smaller] = piles[larger]


def main() -> None:
    piles: list[int] = []
    for line in sys.stdin:
        match line.split():
            case ["init", _count, _op, *start]:
                piles = list(map(int, start))
                print("first" if unpaired(piles) else "second", flush=True)
            case ["get", *position]:
                piles = list(map(int, position))
            case ["play"]:
                pair_up(piles)
                print(" ".join(map(str, piles)), flush=True)


main()
