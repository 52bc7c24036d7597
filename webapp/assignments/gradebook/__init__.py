"""A term's gradebook has all of a course's assignments and paper exams in one table."""
