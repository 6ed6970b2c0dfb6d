# A queue and a stack: breadth-first search from the front of a list, then depth-first from its end.
def search(size, place):
    distance = []
    for _ in range(size):
        distance.append(-1)
    distance[0] = 0
    waiting = [0]
    total = 0
    while len(waiting) > 0:
        node = waiting.pop(place)
        total = (total + distance[node]) % 1000003
        for neighbour in [(node * 2 + 1) % size, (node * 3 + 2) % size, (node + 7) % size]:
            if distance[neighbour] < 0:
                distance[neighbour] = distance[node] + 1
                waiting.append(neighbour)
    return total


search(150000, 0) + search(150000, -1)
