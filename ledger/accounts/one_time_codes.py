"""The six-digit codes of an authenticator app (RFC 6238)."""

from datetime import datetime

from pyotp import TOTP
from pyotp.utils import strings_equal


def step_of(secret: str, code: str, now: datetime) -> int | None:
    """The half minute to which a right code belongs. The one before and the one after allow for the phone's clock."""
    app, digits = TOTP(secret), "".join(code.split())
    steps = (app.timecode(now) + offset for offset in (1, 0, -1))
    return next((step for step in steps if strings_equal(digits, app.generate_otp(step))), None)
