"""The arithmetic of docs/rules.md, docs/editions.md and docs/solving.md, in whole numbers and fractions."""
