"""Which old versions and backups stay: all the latest, then fewer and fewer with age."""

from collections.abc import Sequence

HOUR = 3600
DAY = 24 * HOUR

# From this age on, one stays for each period of this length. Each period is a whole number of the
# next shorter one, so what a long period needs was never dropped by a short one.
Tiers = Sequence[tuple[float, float]]


def survivors(moments: Sequence[float], now: float, latest: int, tiers: Tiers) -> set[int]:
    """Positions in `moments`, which run from newest to oldest. The last of each period stays."""
    newest_of: dict[tuple[float, float], int] = {}
    for position, moment in enumerate(moments):
        period = max((length for age, length in tiers if now - moment >= age), default=tiers[0][1])
        newest_of.setdefault((period, moment // period), position)
    return {*range(min(latest, len(moments))), *newest_of.values()}
