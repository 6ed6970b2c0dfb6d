# Floating-point arithmetic on locals.
def main(size):
    total = 0
    for py in range(size):
        for px in range(size):
            cx = px * 3 / size - 2
            cy = py * 2 / size - 1
            x = 0.0
            y = 0.0
            i = 0
            while i < 100 and x * x + y * y < 4:
                t = x * x - y * y + cx
                y = 2 * x * y + cy
                x = t
                i += 1
            total += i
    return total


main(400)
