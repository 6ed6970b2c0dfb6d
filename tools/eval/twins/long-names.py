for name in sorted(names):
    if len(name) > 4:
        print(name.upper())
