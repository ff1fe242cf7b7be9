"""Measures of a sequence of vectors x(t), given as the table of their inner products."""

import numpy as np


def cosines(vectors: np.ndarray) -> np.ndarray:
    units = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    return units @ units.T


def autocorrelation(products: np.ndarray) -> np.ndarray:
    """c(τ) = Σ x(t)·x(t + τ) as a share of c(0), for τ from 0."""
    sums = np.array([np.trace(products, lag) for lag in range(len(products))], float)
    return sums / max(sums[0], 1e-9)


def typical_length(correlation: np.ndarray) -> float:
    """The lag of the autocorrelation's highest peak, up to half the length; NaN if it has none."""
    lags = np.arange(2, min(len(correlation) // 2 + 1, len(correlation) - 1))
    peaks = lags[(correlation[lags] > correlation[lags - 1]) & (correlation[lags] >= correlation[lags + 1])]
    return float(peaks[correlation[peaks].argmax()]) if len(peaks) else np.nan


def spectral_gap(products: np.ndarray) -> float:
    """(λ1 − λ2) / λ1: 1 if one direction holds the whole sequence, 0 if another holds as much."""
    if len(products) < 2 or not products.any():
        return np.nan
    second, first = np.linalg.eigvalsh(products)[-2:]
    return float((first - second) / first)


def volume(products: np.ndarray) -> float:
    """log2 det(I + G) for each unit vector: 1 if all are at right angles, and towards 0 as they coincide."""
    size = len(products)
    return float(np.linalg.slogdet(np.eye(size) + products)[1] / np.log(2) / size) if size else np.nan
