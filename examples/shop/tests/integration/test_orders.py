import time

from shop.orders import place
from shop.prices import Line


def slow_carrier(labels):
    time.sleep(0.6)  # Stands in for a remote service.
    return "+".join(labels)


def test_a_small_order():
    shelves = {"mug": 9}
    receipt = place("A1", [Line("mug", 800, 2)], shelves, slow_carrier, coupon="WELCOME")
    assert receipt == "15.00, tracking A1 1/1"
    assert shelves == {"mug": 7}


def test_a_bulk_order():
    receipt = place("B2", [Line("mug", 800, 12)], {"mug": 20}, slow_carrier)
    assert receipt == "81.60, tracking B2 1/2+B2 2/2"
