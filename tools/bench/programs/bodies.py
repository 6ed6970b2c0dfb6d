# Top-level code on top-level lists, with the number builtins.
from math import floor, sqrt

xs = [0, 4, -3, 1, 7]
ys = [0, 1, 5, -6, 2]
vx = [0, 0, 0, 0, 0]
vy = [0, 0, 0, 0, 0]
pull = 0.001
spread = 0
for _ in range(15000):
    for i in range(5):
        for j in range(5):
            if i != j:
                dx = xs[j] - xs[i]
                dy = ys[j] - ys[i]
                distance = sqrt(dx * dx + dy * dy + 1)
                vx[i] = vx[i] + pull * dx / distance
                vy[i] = vy[i] + pull * dy / distance
                spread += floor(abs(dx))
    for i in range(5):
        xs[i] = xs[i] + vx[i]
        ys[i] = ys[i] + vy[i]
spread
