"""The language server. It reads files through the same front end as `check`."""
