"""The daemon: JSON-RPC 2.0 over WebSocket, on loopback."""
