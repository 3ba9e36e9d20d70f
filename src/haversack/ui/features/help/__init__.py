"""The shortcut list, the log and the credits."""
