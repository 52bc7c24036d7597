"""Stepmark is a tool of LTI 1.3 Advantage. This package speaks that, and stores nothing."""
