from itertools import accumulate


def first_overdraft(changes):
    return next((i for i, balance in enumerate(accumulate(changes)) if balance < 0), -1)
