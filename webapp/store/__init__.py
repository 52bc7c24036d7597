"""What the browser keeps: exams, their scripts, and the state of long work."""
