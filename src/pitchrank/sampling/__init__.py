"""CmdStan: its toolchain, its cache, and sampling with diagnostics and retries."""
