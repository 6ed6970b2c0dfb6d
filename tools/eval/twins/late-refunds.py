for order in orders:
    if order["days_late"] > 3:
        refund(order["price"])
