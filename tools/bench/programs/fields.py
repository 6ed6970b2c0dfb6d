# Dict reads and writes by constant key.
def move(ball):
    ball["x"] = ball["x"] + ball["vx"]
    ball["y"] = ball["y"] + ball["vy"]
    if ball["x"] < 0 or ball["x"] > 500:
        ball["vx"] = 0 - ball["vx"]
    if ball["y"] < 0 or ball["y"] > 500:
        ball["vy"] = 0 - ball["vy"]


balls = []
for i in range(200):
    balls.append({"x": i * 7 % 500, "y": i * 13 % 500, "vx": i % 9 + 1, "vy": i % 5 + 1})
for _ in range(5000):
    for ball in balls:
        move(ball)
total = 0
for ball in balls:
    total += ball["x"] + ball["y"]
total
