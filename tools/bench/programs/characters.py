# The characters of a string: a scanner that indexes, compares and appends.
text = "total = (price + 42) * rate - discount_2 / 7; " * 8000
tokens = 0
longest = 0
word = ""
for i in range(len(text)):
    c = text[i]
    if (c >= "a" and c <= "z") or (c >= "0" and c <= "9") or c == "_":
        word = word + c
    else:
        if word != "":
            tokens += 1
            longest = max(longest, len(word))
            word = ""
        if c != " ":
            tokens += 1
depth = 0
for c in text:
    if c == "(":
        depth += 2
    elif c == ")":
        depth -= 1
tokens + longest + depth
