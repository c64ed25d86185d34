"""What `/metrics` says: counts of events as they happen, and the pool's state when asked."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from prometheus_client import CollectorRegistry, Counter, Histogram, Metric, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from replica.protocol import Usage

if TYPE_CHECKING:
    from router.status import ServiceStatus

_SECONDS = (0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300)
# A metric's name, the field that it reports, and the factor to Prometheus's base unit.
_GPU_GAUGES = (
    ("memory_total_bytes", "memory_total_mib", 2**20),
    ("memory_used_bytes", "memory_used_mib", 2**20),
    ("utilization_ratio", "utilization_percent", 0.01),
    ("temperature_celsius", "temperature_c", 1),
    ("power_watts", "power_w", 1),
    ("lost", "lost", 1),
)


class Metrics:
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)

        def counter(name: str, meaning: str, *labels: str) -> Counter:
            return Counter(f"slotwise_{name}", meaning, labels, registry=registry)

        def histogram(name: str, meaning: str, *labels: str) -> Histogram:
            return Histogram(f"slotwise_{name}", meaning, labels, buckets=_SECONDS, registry=registry)

        self.requests = counter("requests", "HTTP requests; 499 is a client that left.", "route", "status")
        self.latency = histogram("request_duration_seconds", "From a request's headers to its answer.", "route")
        self.queue_wait = histogram("queue_wait_seconds", "A model call's wait for a slot.", "model")
        self.replays = counter("replays", "Model calls sent again because their replica was lost.", "model")
        self.verifications = counter("verifications", "Extractions by verification status.", "status")
        self._tokens = counter("tokens", "Tokens; `cached` is the part of `prompt` that was reused.", "model", "kind")

    def count_tokens(self, model: str, usage: Usage) -> None:
        for name, tokens in usage:
            self._tokens.labels(model, name.removesuffix("_tokens")).inc(tokens)

    def render(self, status: "ServiceStatus") -> bytes:
        return generate_latest(self._registry) + generate_latest(_State(status))


class _State(Collector):
    def __init__(self, status: "ServiceStatus") -> None:
        self._status = status

    def collect(self) -> Iterator[Metric]:
        yield GaugeMetricFamily("slotwise_queue_waiting", "Requests that wait.", self._status.queue.waiting)
        slots = GaugeMetricFamily("slotwise_slots", "Slots by state.", labels=["replica", "state"])
        ready = GaugeMetricFamily("slotwise_replica_ready", "1 if it takes calls.", labels=["replica", "model"])
        restarts = CounterMetricFamily("slotwise_replica_restarts", "Times it was replaced.", labels=["replica"])
        calls = CounterMetricFamily("slotwise_replica_calls", "Model calls that it answered.", labels=["replica"])
        for replica in self._status.replicas:
            slots.add_metric([replica.name, "busy"], replica.slots.busy)
            slots.add_metric([replica.name, "free"], replica.slots.free)
            ready.add_metric([replica.name, replica.model], replica.state == "ready")
            restarts.add_metric([replica.name], replica.restarts)
            calls.add_metric([replica.name], replica.completed)
        yield from (slots, ready, restarts, calls)
        for name, field, factor in _GPU_GAUGES:
            gauge = GaugeMetricFamily(f"slotwise_gpu_{name}", "As NVML last reported it.", labels=["gpu"])
            for gpu in self._status.gpus:
                if (value := getattr(gpu, field)) is not None:
                    gauge.add_metric([gpu.uuid or str(gpu.index)], value * factor)
            yield gauge
