import pytest

from learner.sampling import in_audit_partition, lot, pool_rates

PINNED = [1, 9, 19, 20, 21, 22, 23, 29]


@pytest.mark.parametrize(
    ("reverted", "others", "share", "expected"),
    [
        (10, 50, 0.5, (1, 1)),
        (10, 900, 0.5, (1, 0.1)),
        (200, 500, 0.5, (0.25, 0.1)),
        (800, 20, 0.5, (0.1, 1)),
        (10, 900, 1, (1, 0)),
        (0, 0, 0.5, (1, 1)),
    ],
)
def test_pool_rates_fill_the_room(reverted, others, share, expected):
    rates = pool_rates(reverted=reverted, others=others, size=100, reverted_share=share)
    assert rates == pytest.approx(expected)


def test_the_audit_partition_is_a_fifth_and_independent_of_sampling():
    sampled = [key for key in range(40_000) if lot("enwiki", key) < 0.25]
    assert len(sampled) == pytest.approx(10_000, rel=0.03)
    assert sum(in_audit_partition("enwiki", key) for key in sampled) == pytest.approx(
        2000, rel=0.06
    )


def test_the_audit_partition_never_changes():
    # Stored campaigns rely on it: another hash would let audit items into training.
    assert [key for key in range(30) if in_audit_partition("enwiki", key)] == PINNED
    assert in_audit_partition("enwiki", str(PINNED[0]))
