def deep_total(item):
    return sum(map(deep_total, item)) if isinstance(item, list) else item
