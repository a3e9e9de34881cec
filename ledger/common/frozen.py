"""The base of every stored model."""

from pydantic import BaseModel, ConfigDict


class Frozen(BaseModel):
    # Pydantic's defaults would turn "1800" into 1800 and ignore a misspelt key.
    model_config = ConfigDict(strict=True, frozen=True, extra="forbid", defer_build=True)
