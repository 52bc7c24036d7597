"""These modules turn a page's picture into readings. None of them knows a key."""
