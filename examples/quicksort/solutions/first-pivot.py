"""Quicksort around the first element: quick on random input, quadratic on sorted input."""


def solution(nums: list[int]) -> list[int]:
    done: list[int] = []
    waiting = [nums]
    while waiting:
        part = waiting.pop()
        pivot = part[0] if part else 0
        if all(number == pivot for number in part):
            done += part
            continue
        waiting.append([number for number in part if number > pivot])
        waiting.append([number for number in part if number == pivot])
        waiting.append([number for number in part if number < pivot])
    return done
