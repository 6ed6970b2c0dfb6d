for product in sorted(products, key=lambda product: -product["sales"])[:3]:
    feature(product["name"])
