"""The officer's register: players, clubs, the membership sheet, complaints and the log."""
