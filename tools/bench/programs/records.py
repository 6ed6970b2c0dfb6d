# A data pipeline: comprehensions, a sort by key, and a sum.
orders = []
state = 1
for number in range(20000):
    state = state * 75 % 65537
    orders.append({"id": number, "price": state % 997, "count": state % 7})
total = 0
for least in range(5):
    costs = [{"id": o["id"], "cost": o["price"] * o["count"]} for o in orders if o["count"] >= least]
    ranked = sorted(costs, key=lambda o: (-o["cost"], o["id"]))
    total += sum(o["id"] for o in ranked[:1000])
total
