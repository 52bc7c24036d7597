"""An LMS registers and launches Stepmark here, and an instructor looks after that connection."""
