for room in rooms:
    if room["free"] and room["seats"] >= people:
        book(room["name"])
        break
