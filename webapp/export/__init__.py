"""Exams as files: PDFs, spreadsheets, reports and question banks."""
