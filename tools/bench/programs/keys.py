# Computed keys: numbers, interpolated strings, and names taken from a list.
regions = ["north", "south", "east", "west", "centre"]
by_number = {}
by_cell = {}
by_region = {}
state = 1
for _ in range(200000):
    state = state * 75 % 65537
    number = state % 3000
    by_number[number] = by_number.get(number, 0) + 1
    cell = f"{state % 40},{state % 37}"
    if cell not in by_cell:
        by_cell[cell] = number
    region = regions[state % 5]
    by_region[region] = by_region.get(region, 0) + number
total = by_number[7] + by_region["east"]
for cell in by_cell:
    total += by_cell[cell]
total
