"""The settings file."""

import os
import tomllib
from collections import Counter
from pathlib import Path
from typing import Annotated, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from extraction.errors import ExtractionError
from extraction.options import FlaskRemark, Words
from extraction.reading.text import decode
from replica.protocol import KvType
from router.errors import SetupError, explain
from router.models.references import is_path, model_name


def _from_settings_folder(path: Path, info: ValidationInfo) -> Path:
    """A relative path starts at the settings file, wherever the service was started."""
    folder: Path = info.context or Path.cwd()
    return folder / os.path.expanduser(path)  # noqa: PTH111 (it leaves an unknown user be)


def _user_state_dir() -> Path:
    if given_by_systemd := os.environ.get("STATE_DIRECTORY"):
        return Path(given_by_systemd)
    return Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state") / "slotwise"


Location = Annotated[Path, AfterValidator(_from_settings_folder)]


class SettingsTable(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class ServerSettings(SettingsTable):
    host: str = "127.0.0.1"
    port: int = Field(8080, ge=0, le=65535)
    state_dir: Location = Field(default_factory=_user_state_dir)
    output_dir: Location | None = None
    api_keys_file: Location | None = None
    allow_anonymous: bool = False
    tls_cert: Location | None = None
    tls_key: Location | None = None
    drain_timeout_s: PositiveFloat = 300

    @model_validator(mode="after")
    def _check_tls(self) -> Self:
        if (self.tls_cert is None) != (self.tls_key is None):
            raise ValueError("TLS needs both `tls_cert` and `tls_key`")
        return self


class QueueSettings(SettingsTable):
    max_waiting: NonNegativeInt = 256
    max_long_documents: PositiveInt = 128
    timeout_s: PositiveFloat = 120


class LimitSettings(SettingsTable):
    max_upload_mb: PositiveFloat = 50
    max_pages: PositiveInt = 1000
    upload_timeout_s: PositiveFloat = 120
    read_timeout_s: PositiveFloat = 300
    read_memory_mb: int = Field(2048, ge=256)
    read_workers: PositiveInt = Field(default_factory=lambda: min(8, max(4, (os.cpu_count() or 1) + 2)))


class JobSettings(SettingsTable):
    keep_hours: PositiveFloat = 168
    max_pending: PositiveInt = 10_000


class StatementSettings(SettingsTable):
    words: Words | None = None
    flask_remark: FlaskRemark = "problem"


class ClusterSettings(SettingsTable):
    address: str = Field(min_length=1)


class ReplicaSettings(SettingsTable):
    name: str = Field(pattern=r"^[\w.-]{1,64}$")
    model: str = Field(min_length=1)
    aliases: tuple[str, ...] = ()
    gpus: tuple[NonNegativeInt | str, ...] = Field((), max_length=2)
    tensor_split: tuple[PositiveFloat, PositiveFloat] | None = None
    gpu_layers: NonNegativeInt | None = None
    slots: int = Field(4, ge=1, le=256)  # llama.cpp's LLAMA_MAX_SEQ
    context: int = Field(4096, ge=64)
    threads: PositiveInt | None = None
    kv_type: KvType = "f16"
    kv_unified: bool = True
    chat_template: str | None = None
    speculation: bool = True
    stall_s: PositiveFloat = 120
    load_timeout_s: PositiveFloat = 600
    url: str | None = Field(None, pattern=r"^https?://([\w.-]+|\[[0-9a-fA-F:]+\])(:\d{1,5})?/?$")
    token_file: Location | None = None
    copies: int | None = Field(None, ge=1, le=1024)
    gpus_each: int = Field(0, ge=0, le=2)

    @field_validator("model")
    @classmethod
    def _locate_model(cls, model: str, info: ValidationInfo) -> str:
        return str(_from_settings_folder(Path(model), info)) if is_path(model) else model

    @model_validator(mode="after")
    def _check_combination(self) -> Self:
        if len(set(self.gpus)) < len(self.gpus):
            raise ValueError("`gpus` names one GPU twice")
        if self.copies and (self.gpus or self.url):
            raise ValueError("Ray places a replica with `copies`, so it has `gpus_each`, and no `gpus` or `url`")
        if self.gpus_each and not self.copies:
            raise ValueError("`gpus_each` needs `copies`")
        if self.tensor_split and 2 not in (len(self.gpus), self.gpus_each):
            raise ValueError("`tensor_split` needs two `gpus`")
        if self.gpu_layers and not (self.gpus or self.gpus_each):
            raise ValueError("`gpu_layers` needs `gpus`")
        if self.url and not self.token_file:
            raise ValueError("a replica with a `url` needs a `token_file`")
        return self

    @property
    def model_name(self) -> str:
        return model_name(self.model)

    @property
    def is_local(self) -> bool:
        """Whether it is a child of the router."""
        return not (self.url or self.copies)

    def each_copy(self) -> list[Self]:
        """The settings of each copy. They omit the number of copies, so a change of it leaves them running."""
        if self.copies is None:
            return [self]
        return [self.model_copy(update={"name": f"{self.name}-{n}", "copies": 1}) for n in range(self.copies)]

    @property
    def uses_cpu(self) -> bool:
        """Whether some or all of its layers may be computed on the CPU."""
        return not self.gpus or self.gpu_layers is not None


class Settings(SettingsTable):
    server: ServerSettings = Field(default_factory=ServerSettings)
    queue: QueueSettings = QueueSettings()
    limits: LimitSettings = Field(default_factory=LimitSettings)
    jobs: JobSettings = JobSettings()
    statements: StatementSettings = StatementSettings()
    cluster: ClusterSettings | None = None
    replicas: tuple[ReplicaSettings, ...] = ()

    @model_validator(mode="after")
    def _check_replicas(self) -> Self:
        if (self.cluster is not None) != any(replica.copies for replica in self.replicas):
            raise ValueError("[cluster] and a replica with `copies` need each other")
        files = {replica.model for replica in self.replicas if replica.is_local}
        if alike := [name for name, count in Counter(map(model_name, files)).items() if count > 1]:
            raise ValueError(f"two models are called `{alike[0]}`, so a request could not pick one: rename a file")
        names = Counter(copy.name for replica in self.replicas for copy in replica.each_copy())
        if twice := [name for name, count in names.items() if count > 1]:
            raise ValueError(f"two replicas are named `{twice[0]}`")
        return self


_TABLES: dict[str, type[SettingsTable]] = {
    "[server]": ServerSettings,
    "[queue]": QueueSettings,
    "[limits]": LimitSettings,
    "[jobs]": JobSettings,
    "[statements]": StatementSettings,
    "[cluster]": ClusterSettings,
    "[[replicas]]": ReplicaSettings,
}
TABLE_OF_KEY = {key: header for header, table in _TABLES.items() for key in table.model_fields}


def load_settings(path: Path) -> Settings:
    try:
        document = tomllib.loads(decode(path.read_bytes()))
        return Settings.model_validate(document, context=path.absolute().parent)
    except OSError as error:
        raise SetupError(f"{path}: {error.strerror}") from error
    except ValidationError as error:
        raise SetupError(f"{path}: {explain(error, [*Settings.model_fields, *TABLE_OF_KEY], TABLE_OF_KEY)}") from error
    except (tomllib.TOMLDecodeError, ExtractionError) as error:
        raise SetupError(f"{path} is not valid TOML: {error}") from error
