print(sum(order["cents"] for order in orders if order["status"] == "paid"))
