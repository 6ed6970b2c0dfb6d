def area(shape):
    match shape:
        case ["square", side]:
            return side * side
        case ["rectangle", width, height]:
            return width * height
        case _:
            return 0
