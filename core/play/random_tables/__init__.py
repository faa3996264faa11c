"""Random tables: pages whose rows are drawn by dice."""
