"""Every check in turn. One that fails stops none of the others."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from extraction.reading.ocr import networks
from extraction.reading.ocr.reasons import HOW_TO_INSTALL
from router.doctor import access, capacity, cuda
from router.doctor.findings import Finding
from router.doctor.jobs import check_jobs
from router.doctor.unit import Unit
from router.errors import SetupError
from router.host.gpus import Driver, Gpu, ask_driver, read_driver, read_gpus
from router.host.llama_build import is_cuda_build, probe_build, rebuild_command
from router.host.survey import Host, cards_of, read_resources, survey_host
from router.models.references import cache_dir
from router.models.shape import Shape
from router.planning.effective_settings import default_model
from router.planning.planner import Planner
from router.settings import Settings, load_settings


def examine(file: Path | None, unit: Unit | None = None) -> Iterator[Finding]:
    """With `unit`, this process takes on the service's user and environment, and its sandbox is checked too."""
    if unit:
        unit.impersonate()
        yield Finding("ok", "user", f"checking {file} as the service's user, {unit.user}")
    try:
        settings = load_settings(file) if file else Settings()
    except SetupError as error:
        yield Finding("fail", "settings", str(error), "Mend the file. The other checks use the defaults.")
        settings = Settings()
    gpus = yield from _check_gpus(settings)
    port, running = access.check_port(settings.server)
    yield port
    yield from _check_capacity(settings, gpus, running=running)
    folders = settings.server.state_dir, cache_dir(), settings.server.output_dir
    yield from (access.check_folder(folder) for folder in folders if folder and not (unit and unit.makes(folder)))
    if unit:
        yield from unit.check_sandbox(settings)
    yield from access.check_secrets(settings)
    yield check_jobs(settings.server.state_dir)
    yield _check_ocr()


def _check_gpus(settings: Settings) -> Generator[Finding, None, list[Gpu]]:
    pinned = [replica for replica in settings.replicas if replica.gpus and replica.is_local]
    driver: Driver | None = None
    gpus: list[Gpu] = []
    try:
        driver, gpus = ask_driver(read_driver), ask_driver(read_gpus)
    except SetupError as error:
        remedy = "Reboot if the driver was upgraded or hangs. Otherwise mend it until `nvidia-smi` works as this user."
        yield Finding("fail", "driver", str(error), remedy)
    else:
        yield from cuda.check_driver(driver, gpus, needed=bool(pinned))
    if gpus:
        for replica in pinned:
            yield from cuda.check_pins(replica, gpus)
    named = {name for replica in pinned if replica.gpu_layers != 0 for name in replica.gpus}
    used = [gpu for gpu in gpus if not settings.replicas or named & _names(gpu)]
    try:
        build = probe_build()
    except SetupError as error:
        remedy = f"Run {rebuild_command()} on this host."
        if "libcuda.so" in str(error):
            remedy = f"A CUDA build needs the NVIDIA driver. Install it, or run {rebuild_command('cpu')}."
        yield Finding("fail", "build", str(error), remedy)
    else:
        yield from cuda.check_build(build, driver, used, needed=bool(named))
        if build.cuda and used:
            yield from access.check_devices()
    return gpus


def _names(gpu: Gpu) -> set[int | str | None]:
    return {gpu.index, gpu.uuid, *(part.uuid for part in gpu.mig_devices)}


def _check_capacity(settings: Settings, gpus: Sequence[Gpu], *, running: bool) -> Iterator[Finding]:
    # Only a driver that has just answered is asked again.
    planning_for_gpus = gpus and is_cuda_build() and not settings.replicas
    host = survey_host() if planning_for_gpus else Host(cards_of(gpus) if settings.replicas else (), *read_resources())
    if running:  # What is in use is then mostly the service's own.
        cards = tuple(replace(card, free_mib=card.total_mib) for card in host.cards)
        host = replace(host, cards=cards, free_mib=host.total_mib)
    local = [replica for replica in settings.replicas if replica.is_local]
    shapes: dict[str, Shape] = {}
    for model in dict.fromkeys(replica.model for replica in local) if settings.replicas else [default_model(host)]:
        finding, shape = capacity.check_model(model)
        yield finding
        if shape:
            shapes[model] = shape
    if settings.replicas:
        yield from capacity.check_memory(local, shapes, host)
    else:
        for model, shape in shapes.items():
            yield from capacity.check_plan(Planner(model, shape, host))


def _check_ocr() -> Finding:
    if not networks.is_installed():
        return Finding("warn", "OCR", "RapidOCR is not installed, so scans and photos are refused", HOW_TO_INSTALL)
    from extraction.reading.ocr.scripts import missing_scripts

    missing = ", ".join(f"{script.name} (tesseract-ocr-{script.packs[0]})" for script in missing_scripts())
    return Finding(
        "ok", "OCR", "RapidOCR is installed" + (f"; Tesseract's packs would add {missing}" if missing else "")
    )
