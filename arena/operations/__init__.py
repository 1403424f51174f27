"""Running an installation: probes, logs, storage, backups."""
