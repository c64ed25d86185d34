"""The default of `words`."""

from extraction.options import Words
from router.models.references import STARTER
from router.pool.fleet import Fleet
from router.pool.supervisor import Supervisor
from router.settings import StatementSettings


def default_words(settings: StatementSettings, fleet: Fleet, model: str) -> Words:
    """The setting; without one, `model` if a GPU runs it and it is not the starter."""
    return settings.words or ("model" if model != STARTER and any(map(_is_on_gpu, fleet.serving(model))) else "rules")


def _is_on_gpu(replica: Supervisor) -> bool:
    """Whether all its layers are meant for a GPU. One at a URL is known only by the buffers that it has reported."""
    settings = replica.settings
    if settings.url:
        return bool(replica.info and "model" in replica.info.buffers_mib.get("CUDA0", {}))
    return bool(settings.gpus or settings.gpus_each) and settings.gpu_layers is None
