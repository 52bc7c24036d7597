"""Scanned scripts are read, and what cannot cost a mark is settled. `vision` needs the extra."""
