publish(sum(review["stars"] for review in reviews) / len(reviews))
