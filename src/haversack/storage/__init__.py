"""The files that Haversack keeps: sheets, backups, rule files, the catalogue and the log."""
