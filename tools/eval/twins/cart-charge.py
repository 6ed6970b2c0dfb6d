charge(sum(line["price"] * line["quantity"] for line in cart))
