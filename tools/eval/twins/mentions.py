def mentions(messages, word):
    return sum(word in message for message in messages)
