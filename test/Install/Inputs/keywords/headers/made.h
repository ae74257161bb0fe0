int made(void);
