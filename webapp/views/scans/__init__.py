"""These pages take an exam's scans in, have people review them, and give them back."""
