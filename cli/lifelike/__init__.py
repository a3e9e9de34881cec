"""The second demo: an invented federation whose last two years end today."""
