for item in items:
    if item["stock"] < item["minimum"]:
        order_stock(item["sku"], item["minimum"] - item["stock"])
