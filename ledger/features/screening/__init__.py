"""Signs that a tournament deserves a closer look. They decide nothing and reach no list, so floats are allowed.

docs/screening.md has each check's thresholds, and how often they fire on honest and on planted events.
"""
