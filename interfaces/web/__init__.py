"""The table in a browser, and the replay as one offline page."""
