def positive_cubes(numbers):
    return sum(n**3 for n in numbers if n > 0)
