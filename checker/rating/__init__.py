"""The arithmetic of each rating method as the manual gives it, in whole numbers and fractions."""
