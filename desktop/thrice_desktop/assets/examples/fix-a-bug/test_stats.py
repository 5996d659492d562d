"""Run with: python test_stats.py"""

from stats import mean, median, spread

assert mean([2, 4, 9]) == 5
assert spread([7, 1, 4]) == 6
assert median([9, 1, 5]) == 5
assert median([4, 1, 3, 2]) == 2.5
assert median([10, 20]) == 15

print("All tests pass.")
