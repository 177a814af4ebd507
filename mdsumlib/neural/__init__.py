"""The capsule network, the pointer-generator and their training loop. Needs PyTorch."""
