"""What `wolfcast demo` puts into an installation. Doing it again adds nothing."""
