from collections import Counter

from shared.rules.rng import Rng


def test_it_gives_the_reference_splitmix64_numbers():
    rng = Rng(0)
    assert [rng.next(), rng.next()] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


def test_its_one_integer_is_its_whole_state():
    rng = Rng.seeded(5)
    rng.next()
    twin = Rng(rng.state)
    assert [rng.below(100) for _ in range(20)] == [twin.below(100) for _ in range(20)]


def test_seeds_and_streams_differ():
    firsts = {Rng.seeded(seed, stream).next() for seed in range(-5, 20) for stream in range(20)}
    assert len(firsts) == 500


def test_below_is_even():
    rng = Rng.seeded(1)
    counts = Counter(rng.below(6) for _ in range(6000))
    assert sorted(counts) == [0, 1, 2, 3, 4, 5]
    assert all(900 < count < 1100 for count in counts.values())
