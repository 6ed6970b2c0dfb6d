def extended(items, item):
    return items + [item]
