for shipment in shipments:
    if shipment["address"]["country"] != home:
        file_customs(shipment["id"], shipment["value"])
