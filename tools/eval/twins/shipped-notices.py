for parcel in parcels:
    if parcel["status"] == "shipped":
        send_text(parcel["phone"], "On its way: " + parcel["tracking"])
