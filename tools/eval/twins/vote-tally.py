from collections import Counter

for choice, count in Counter(votes).items():
    print(choice, count)
