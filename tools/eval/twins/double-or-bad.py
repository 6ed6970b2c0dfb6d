for text in texts:
    try:
        print(int(text) * 2)
    except ValueError:
        print("bad")
