"""Measures of a weighted network, given as a square table."""

import numpy as np

from gaokao_mc.text.ranking import textrank


def without_loops(weights: np.ndarray) -> np.ndarray:
    links = np.maximum(weights, 0, dtype=float)
    np.fill_diagonal(links, 0)
    return links


def strongest_links(weights: np.ndarray, count: int) -> np.ndarray:
    """The undirected network in which each node keeps its `count` strongest links."""
    links = without_loops(weights + weights.T) / 2
    kept = np.zeros(links.shape, bool)
    np.put_along_axis(kept, np.argsort(-links, axis=1, kind="stable")[:, :count], True, axis=1)
    return links * (kept | kept.T)


def communities(weights: np.ndarray) -> tuple[np.ndarray, float]:
    """Each node's group and the modularity of that division, by greedy joining (Clauset, Newman and Moore, 2004)."""
    links = without_loops(weights + weights.T)
    groups = np.arange(len(links))
    if not links.any():
        return groups, 0.0
    links /= links.sum()
    gains = links - np.outer(links.sum(1), links.sum(1))
    modularity = np.trace(gains)
    np.fill_diagonal(gains, -np.inf)
    while True:
        kept, joined = divmod(int(gains.argmax()), len(gains))
        if gains[kept, joined] <= 1e-12:
            return np.unique(groups, return_inverse=True)[1], float(modularity)
        modularity += 2 * gains[kept, joined]
        gains[kept] = gains[:, kept] = gains[kept] + gains[joined]
        gains[joined] = gains[:, joined] = -np.inf
        groups[groups == joined] = kept


def ranks(values: np.ndarray) -> np.ndarray:
    """Equal values share their mean rank."""
    _, inverse, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (counts.cumsum() - (counts - 1) / 2)[inverse]


def centre_agreement(first: np.ndarray, second: np.ndarray) -> float:
    """Spearman's correlation of the nodes' PageRank in two networks; NaN if in one all nodes are alike."""
    orders = np.array([ranks(textrank(network).round(10)) for network in (first, second)])
    return float(np.corrcoef(orders)[0, 1]) if len(first) > 2 and orders.std(axis=1).all() else np.nan


def mean_link_length(weights: np.ndarray) -> float:
    """The distance from a node to the others, weighted by its links to them, averaged over the nodes that have any."""
    links = without_loops(weights)
    places = np.arange(len(links))
    totals, lengths = links.sum(1), (links * abs(places[:, None] - places)).sum(1)
    return float(np.mean(lengths[totals > 0] / totals[totals > 0])) if totals.any() else np.nan
