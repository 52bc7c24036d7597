"""An exam's scans are kept here: files that wait, pages, and what their boxes hold."""
