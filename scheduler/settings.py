"""The settings of a federation's folder: one TOML file, checked as a whole before anything starts."""

import os
import re
import tomllib
from datetime import time
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    SecretStr,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from ledger import formats
from ledger.common.text import clean, itemised
from ledger.errors import BadFile, LedgerError, Refusal
from scheduler.values import SETTINGS_FILE, contact_text, site_address, time_of_day

PASSWORD_VARIABLE = "RATING_LEDGER_MAIL_PASSWORD"


def _in_folder(text: object, info: ValidationInfo) -> Path:
    if not isinstance(text, str | Path) or not str(text).strip() or "\0" in str(text):
        raise ValueError("write a path in quotes.")
    return Path((info.context or {}).get("folder", "")) / text


def _database(text: str, info: ValidationInfo) -> str:
    return text if "://" in text else str(_in_folder(text, info))


def email_address(text: str) -> str:
    if not re.fullmatch(r"[^\s@<>,;\"]+@[^\s@<>,;\"]+", text) or not text.isprintable():
        raise ValueError('write one e-mail address, such as "ratings@example.org".')
    return text


def _fee(value: object) -> Decimal:
    if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,6})?", str(value)):
        raise ValueError("write an amount such as 2 or 0.50.")
    return Decimal(str(value))


def _password_from_environment() -> SecretStr | None:
    return SecretStr(password) if (password := os.environ.get(PASSWORD_VARIABLE)) else None


InFolder = Annotated[Path, BeforeValidator(_in_folder)]
Email = Annotated[str, AfterValidator(email_address)]
Fee = Annotated[Decimal, BeforeValidator(_fee)]
Port = Annotated[int, Field(ge=1, le=65535)]


class Table(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, validate_default=True)


class Mail(Table):
    host: str = Field(pattern=r"^[\w.:-]+$")
    port: Port = 587
    security: Literal["starttls", "tls", "none"] = "starttls"
    user: str | None = None
    password: SecretStr | None = Field(default_factory=_password_from_environment)
    sender: Email
    ca_file: InFolder | None = None  # trusted in place of the system's certificates


class Backups(Table):
    folder: InFolder = Path("backups")
    days: int = Field(14, ge=1, le=366)  # every backup is kept this long
    months: int = Field(6, ge=0, le=120)  # the first of each month is kept this long


class Fees(Table):
    per_game: Fee = Decimal(0)
    per_player: Fee = Decimal(0)
    currency: Annotated[str, AfterValidator(lambda text: clean(text, "currency", 20))] | None = None


class Settings(Table):
    name: Annotated[str, AfterValidator(lambda name: clean(name, "name"))]
    address: Annotated[str, AfterValidator(site_address)]
    contact: Annotated[str, AfterValidator(contact_text)] | None = None
    port: Port = 8000
    database: Annotated[str, AfterValidator(_database)] = Field("ledger.db", repr=False)
    signing_key: InFolder = Path("signing.key")
    lists: InFolder = Path("lists")
    ids: Literal["ledger", "fide"] = "ledger"
    publish_at: Annotated[time, BeforeValidator(lambda value: time_of_day(str(value)))] = Field("00:00")  # type: ignore[assignment]
    show_childrens_clubs: bool = False
    witnesses: list[Email] = []
    mail: Mail | None = None
    fees: Fees = Fees()
    backups: Backups = Field({})  # type: ignore[assignment]  # checked like a table in the file, which places its folder

    @model_validator(mode="after")
    def _keeps_private_files_apart(self) -> Self:
        private: dict[str, str | Path] = {
            "backups.folder": self.backups.folder,
            "signing_key": self.signing_key,
            "database": self.database,
        }
        for name, place in private.items():
            if "://" not in str(place) and Path(str(place)).resolve().is_relative_to(self.lists.resolve()):
                raise ValueError(f"{name} is inside the public folder that `lists` names. Keep them apart.")
        return self


def load_settings(folder: Path) -> Settings:
    path = folder / SETTINGS_FILE
    if not path.exists():
        raise BadFile(f"{folder} has no {SETTINGS_FILE}, so it is not a federation's folder. `setup` makes one.")
    try:
        written = tomllib.loads(formats.read_bytes(path).decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise BadFile(f"{path} is not in UTF-8. Save it in that encoding.") from None
    except tomllib.TOMLDecodeError as error:
        raise BadFile(f'{path} is not valid TOML: {error}. A setting looks like this: name = "Text"') from None
    try:
        return Settings.model_validate(written, context={"folder": folder.absolute()})
    except ValidationError as error:
        raise BadFile(itemised(f"{path} has wrong settings:", list(map(_fault, error.errors())))) from None
    except LedgerError as error:
        raise BadFile(f"{path} has a wrong setting. ", error) from None


def require_mail_password(settings: Settings) -> None:
    """Only those who send mail need it, so other commands work where the environment lacks it."""
    if settings.mail and settings.mail.user and not settings.mail.password:
        raise Refusal(
            f"mail.user needs a password. Give mail.password in {SETTINGS_FILE}, or set ${PASSWORD_VARIABLE}."
        )


def _fault(error: Any) -> str:
    """It never repeats the value, which may be a secret."""
    if not error["loc"]:
        return str(error["ctx"]["error"])
    *tables, last = place = error["loc"]
    name = ".".join(part for part in place if isinstance(part, str))
    if isinstance(last, int):
        name += f", item {last + 1}"
    match error["type"]:
        case "extra_forbidden":
            allowed = ", ".join(_table(tables).model_fields)
            return f"{name}: there is no such setting. Allowed {'in this table' if tables else 'here'}: {allowed}."
        case "missing":
            return f"{name}: it is missing."
        case "value_error":
            return f"{name}: {error['ctx']['error']}"
        case "bool_type":
            return f"{name}: write true or false, without quotes."
        case "int_type":
            return f"{name}: write a whole number, without quotes."
        case "model_type":
            return f"{name}: write it as a table, under the line [{name}]."
        case "string_pattern_mismatch":
            return f'{name}: write a host\'s name alone, such as "smtp.example.org".'
    return f"{name}: {error['msg'].replace('Input should', 'it should')}."


def _table(names: list[str]) -> type[Table]:
    tables: dict[str, type[Table]] = {"mail": Mail, "backups": Backups, "fees": Fees}
    return tables[names[0]] if names else Settings
