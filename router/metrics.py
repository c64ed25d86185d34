"""The counters and histograms of `/metrics`, updated as events happen."""

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector, generate_latest

from replica.protocol import Usage

_SECONDS = (0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300)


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
        self.reader_wait = histogram("reader_wait_seconds", "A task's wait for a reader.", "work")
        self.replays = counter("replays", "Model calls sent again because their replica was lost.", "model")
        self.reused_answers = counter("reused_answers", "Model calls saved by an earlier answer.", "model")
        self.verifications = counter("verifications", "Extractions by verification status.", "status")
        self._tokens = counter("tokens", "Tokens; `cached` is the part of `prompt` that was reused.", "model", "kind")

    def count_tokens(self, model: str, usage: Usage) -> None:
        for name, tokens in usage:
            self._tokens.labels(model, name.removesuffix("_tokens")).inc(tokens)

    def render(self) -> bytes:
        """Every counter in Prometheus's text format."""
        return generate_latest(self._registry)
