"""What the server keeps: people, courses, exams, answers, grades and the state of long work."""
