// Shared by the kernel and its host.

#define BLOCK_SIZE 128
