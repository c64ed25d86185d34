"""The settings in force: the file, the flags laid over it, and replicas for this host where it names none."""

from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import structlog

from router.errors import SetupError
from router.gpus import read_gpus
from router.models.references import RECOMMENDED, STARTER
from router.settings import ReplicaSettings, Settings, load_settings

log = structlog.get_logger()


@dataclass(frozen=True)
class Configuration:
    file: Path | None = None
    host: str | None = None
    port: int | None = None
    model: str | None = None
    replicas: int | None = None
    slots: int | None = None

    def load(self) -> Settings:
        settings = load_settings(self.file) if self.file else Settings()
        if settings.replicas and (self.model or self.replicas or self.slots):
            raise SetupError(f"{self.file} lists the replicas: change it, rather than --model, --replicas or --slots")
        address = {key: value for key, value in (("host", self.host), ("port", self.port)) if value is not None}
        server = settings.server.model_copy(update=address)
        return settings.model_copy(update={"server": server, "replicas": settings.replicas or self._replicas()})

    def _replicas(self) -> tuple[ReplicaSettings, ...]:
        spec = find_spec("llama_cpp")
        cuda = spec and spec.origin and any(Path(spec.origin).parent.glob("lib/libggml-cuda*"))
        gpus = read_gpus() if cuda else []
        model, slots = self.model or (RECOMMENDED if gpus else STARTER), self.slots or 4
        if gpus:
            chosen = gpus[: self.replicas]
            return tuple(
                ReplicaSettings(name=f"gpu{g.index}", model=model, gpus=(g.index,), slots=slots) for g in chosen
            )
        log.warning("no usable GPU, so the model runs on the CPU")
        return tuple(ReplicaSettings(name=f"cpu{n}", model=model, slots=slots) for n in range(self.replicas or 1))
