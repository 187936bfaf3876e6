# Sorts the cells before converting them to numbers, so 10 comes before 9.
# fault: wrong-answer
# smallest: 9 10
def georgia_wins(words: list[str]) -> bool:
    cells = [0] * (len(words) % 2) + [int(word) for word in sorted(words)]
    total = 0
    for left, right in zip(cells[::2], cells[1::2]):
        total ^= right - left - 1
    return total != 0


for _ in range(int(input())):
    input()
    print("Georgia will win" if georgia_wins(input().split()) else "Bob will win")
