"""The ledger: what each state of play is worth, and who gets the credit when that changes."""
