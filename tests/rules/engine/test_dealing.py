import pytest

from rules.engine.dealing import deal


@pytest.mark.parametrize(("size", "gap"), [(1, 6), (5, 6), (10, 6), (14, 6), (16, 12), (48, 12)])
def test_no_card_comes_again_within_the_gap_wherever_a_batch_begins(size, gap):
    dealt = [deal(range(size), seed, "test", gap) for seed in range(-100, 200)]
    length = min(size, gap)

    for start in range(len(dealt) - length):
        assert len(set(dealt[start : start + length])) == length
    assert set(dealt) == set(range(size))


def test_the_order_is_not_the_same_in_every_pass():
    passes = {
        tuple(deal(range(10), seed, "test", 6) for seed in range(start, start + 10))
        for start in range(0, 100, 10)
    }

    assert len(passes) > 5
