"""Figures as text, with 95% intervals. Games on one seed are not independent, so each seed gives one value."""

import math
import statistics

from cardlang.analysis.quantiles import t_critical


def mean(values, digits=2):
    """Student's interval."""
    centre = statistics.fmean(values)
    if len(values) < 2:
        return f"{centre:z.{digits}f} (no interval)"
    margin = t_critical(0.05, len(values) - 1) * statistics.stdev(values) / math.sqrt(len(values))
    return f"{centre:z.{digits}f} ({centre - margin:z.{digits}f} to {centre + margin:z.{digits}f})"


def share(parts, wholes):
    """Wilson's interval, for as many independent trials as would vary as much as the seeds do."""
    total, seeds = sum(wholes), len(wholes)
    if not total:
        return "none"
    p = sum(parts) / total
    if seeds < 2:
        return f"{p:.1%} (no interval)"
    squares = sum((part - p * whole) ** 2 for part, whole in zip(parts, wholes, strict=True))
    variance = squares * seeds / (seeds - 1) / total**2
    trials = p * (1 - p) / variance if variance > 1e-12 else seeds
    t = t_critical(0.05, seeds - 1)
    centre = (p * trials + t**2 / 2) / (trials + t**2)
    margin = t * math.sqrt(max(trials * p * (1 - p), 0) + t**2 / 4) / (trials + t**2)
    return f"{p:.1%} ({centre - margin:z.1%} to {centre + margin:.1%})"


def milliseconds(times, quantile):
    """A quantile of times in seconds, between the two times whose ranks are 1.96 standard errors from its own."""
    times = sorted(times)
    rank, margin = quantile * len(times), 1.96 * math.sqrt(len(times) * quantile * (1 - quantile))
    low, high = math.floor(rank - margin) - 1, math.ceil(rank + margin)
    bounds = f"{times[low] * 1e3:.2f} to {times[high] * 1e3:.2f}" if low >= 0 and high < len(times) else "no interval"
    return f"{times[int(rank)] * 1e3:.2f} ms ({bounds})"
