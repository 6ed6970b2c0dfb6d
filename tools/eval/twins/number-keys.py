def key_total(table):
    return sum(map(int, table))
