def label(amount, unit="kg"):
    return f"{amount} {unit}"
