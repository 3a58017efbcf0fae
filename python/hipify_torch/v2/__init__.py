"""Version 2 of PyTorch's hipify, which keeps PyTorch's own names."""
