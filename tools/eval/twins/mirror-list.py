def is_mirror(items):
    return items == items[::-1]
