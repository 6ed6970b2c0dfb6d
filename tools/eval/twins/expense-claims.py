for claim in claims:
    if claim["amount"] <= 100:
        approve(claim["id"])
    elif not claim["receipt"]:
        reject(claim["id"])
    else:
        review(claim["id"])
