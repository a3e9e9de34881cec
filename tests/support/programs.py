"""What the tests need from outside the project."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the public check data is not beside the checkout")


def missing(what):
    """Skip for want of a program, except in CI, which installs them all."""
    if os.environ.get("CI"):
        pytest.fail(f"{what} is not installed, and CI must not skip its tests")
    pytest.skip(f"{what} is not installed")
