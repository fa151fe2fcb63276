"""The similarity metrics of Šoštarić (2018), by name. docs/metrics.md defines them."""

from paramatch.metrics.base import Metric, Setup
from paramatch.metrics.names import BASE_METRICS, THESIS_METRICS, build_metric, get_metric

__all__ = ["BASE_METRICS", "THESIS_METRICS", "Metric", "Setup", "build_metric", "get_metric"]
