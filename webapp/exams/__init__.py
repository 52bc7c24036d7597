"""Exams: from a blueprint to frozen papers, and from their answers to grades."""
