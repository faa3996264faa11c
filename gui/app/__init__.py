"""Start-up, the single instance, crash reports and the self-test."""
