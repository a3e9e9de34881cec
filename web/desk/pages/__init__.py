"""The pages. Each function with `@page` in this package is served."""
