"""Works out a federation's lists again, and judges its entries, without trusting the program that made them.

It is written from the manual, uses only the standard library, and shares no code with `ledger`.
Read `verdict.py` first, then `record.py` and `rating/lists.py`. `kept.py` checks bulletins and downloaded lists.
docs/checker.md says what it proves.
"""
