"""Alembic's scripts, shipped as a package so that an installed program finds them."""
