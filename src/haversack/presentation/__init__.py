"""Reports, events and errors as translated text, for the window, the page and the command line."""
