# Reads line by line, logs to standard error, pads its answers with spaces, and leaves through SystemExit.
# fault: none
import sys


def verdict(piles: list[str]) -> int:
    unpaired: set[str] = set()
    for pile in piles:
        unpaired ^= {pile}
    return min(len(unpaired), 1)


while True:
    if int(sys.stdin.readline()) == 0:
        print("Error count: 0", file=sys.stderr)
        raise SystemExit
    print(verdict(sys.stdin.readline().split()), " ")
