// model: int16
#include <assert.h>

enum { High = 0x8000 };
struct Mixed {
    char tag;
    long wide;
    void* pointer;
    unsigned low : 12, high : 12;
};

int main(void) {
    unsigned short big = 0xFFFF;
    unsigned char byte = 200;
    int value = 32767;
    assert(sizeof(int) == 2 && sizeof 32768 == 4 && sizeof 0x8000 == 2 && sizeof(struct Mixed) == 14);
    assert(big + 1 == 0 && big - 1 > 0 && -1 == big && (long)big + 1 == 65536);
    assert(value + 1 == -32768 && (value << 1) == -2 && (-value >> 4) == -2048);
    assert(byte * byte == -25536 && (byte << 8) < 0 && ~byte == -201);
    assert(High > 0 && High + High == 0 && (long)(value * value) == 1);
    assert(-1 < 1L && -1 > 1U && -1L < 1U && (unsigned)-2 / 2 == 32767);
    value += 2;
    big *= big;
    return value != -32767 || big != 1;
}
