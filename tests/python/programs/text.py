name, price, width = "Zoë", 1234.5, 9
print(f"{name!r:>{width}}|{price:,.2f}|{price:<10.1e}|{0.256:.1%}|{255:#06x}|{name=}|{{}}|{'a' 'b'}|{f'{width:03}'}|{-7:=+5}")
print("%s has %5.1f%% of %-4d|%03d %r" % (name, 12.34, 7, -5, "x"), "%(a)s" % {"a": 1}, "{:^7}{b}{c[0]}".format("mid", b=2.0, c="xy"))
print(repr("it's"), repr('"it\'s"'), repr("\x00\u200b\t\\é"), r"\n\"", "\101\x41\u0041", len("🍄é"), "🍄éa"[::-1], """two
lines""", "joined \
line")
print("they're bill's".title(), "straße".upper(), "ΟΔΟΣ".lower(), "²".isdigit(), "²".isdecimal(), "一".isalpha(), "\x1c".isspace())
print(" a  b ".split(), "a,b,,c".split(",", 2), "a b c".rsplit(maxsplit=1), "x\r\ny\n".splitlines(), "abc".replace("", "-"), "-5".zfill(4))
print("ab".center(5, "*"), "ab".center(6, "*"), "a".center(4, "*"), "éaé".find("é", 1), "abc".find("", 4), "xxaxx".strip("x"), sep="|")
größe = 1; print(größe, str(None), str([1.0, "a"]), type(1), type(""), int, end="")
