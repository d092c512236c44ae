"""A Gaussian for each of two classes, and the weights that Bayes' rule makes of them."""

from typing import NamedTuple

import numpy as np

from lfd_gui.model.support.arrays import Array


class ClassGaussians(NamedTuple):
    """A mean (p,) for each class, and the covariance Σ (p, p) that they share."""

    positives: int
    negatives: int
    positive_mean: Array
    negative_mean: Array
    covariance: Array

    @classmethod
    def of(cls, X: Array, y: Array) -> "ClassGaussians":
        """The likeliest for rows X (m, p) with labels y (m,), of which both must occur."""
        positive = y > 0
        positives = int(positive.sum())
        positive_mean = X[positive].mean(axis=0)
        negative_mean = X[~positive].mean(axis=0)
        centred = X - np.where(positive[:, None], positive_mean, negative_mean)
        covariance = centred.T @ centred / len(X)
        return cls(positives, len(X) - positives, positive_mean, negative_mean, covariance)

    def weights(self) -> tuple[float, Array]:
        """θ₀ and θ, such that the probability of the class +1 is σ(θ₀ + θᵀx)."""
        gap = self.positive_mean - self.negative_mean
        theta = np.asarray(np.linalg.solve(self.covariance, gap), float)
        middle = (self.positive_mean + self.negative_mean) / 2
        return float(np.log(self.positives / self.negatives) - theta @ middle), theta
