// Generators and checksums, which depend on exact wrapping at each width.
#include <stdint.h>
#include <stdio.h>

static uint8_t nextByte(void) {
    static uint8_t state = 1;
    return state = state * 37 + 11;
}

static uint16_t nextShiftRegister(uint16_t* state) {
    return *state = *state >> 1 ^ (-(*state & 1) & 0xB400);
}

static uint32_t nextXorshift(void) {
    static uint32_t state = 0xC0FFEE;
    state ^= state << 13;
    state ^= state >> 17;
    return state ^= state << 5;
}

static uint32_t nextRotated(uint64_t* state) {
    *state = *state * 6364136223846793005u + 12345;
    uint32_t middle = *state >> 27, turn = *state >> 59;
    return middle >> turn | middle << (-turn & 31);
}

static uint32_t crc32(const uint8_t* bytes, int count) {
    static uint32_t table[256];
    for (int i = table[255] ? 256 : 0; i < 256; i++) {
        table[i] = i;
        for (int bit = 0; bit < 8; bit++)
            table[i] = table[i] & 1 ? table[i] >> 1 ^ 0xEDB88320 : table[i] >> 1;
    }
    uint32_t crc = ~0u;
    while (count--)
        crc = crc >> 8 ^ table[(uint8_t)(crc ^ *bytes++)];
    return ~crc;
}

static uint16_t crc16(const uint8_t* bytes, int count) {
    int16_t crc = -1;
    for (int i = 0; i < count; i++) {
        crc ^= bytes[i] << 8;
        for (int bit = 8; bit--;)
            crc = crc < 0 ? crc * 2 ^ 0x1021 : crc * 2;
    }
    return crc;
}

int main(void) {
    uint16_t shiftRegister = 1;
    uint64_t wide = 42;
    int period = 1, histogram[6] = {0};
    while (nextShiftRegister(&shiftRegister) != 1)
        period++;
    for (int i = 0; i < 6000; i++)
        histogram[(int)((nextRotated(&wide) >> 8) * 0x1p-24 * 6)]++;
    for (int i = 0; i < 6; i++)
        printf("%d ", histogram[i]);
    printf("%d %llx\n", period, wide);

    uint8_t deck[200] = {0};
    for (int i = 0; i < 200; i++) {
        int other = nextXorshift() % (i + 1);
        deck[i] = deck[other];
        deck[other] = nextByte();
    }
    printf("%08x %04x\n", crc32((const uint8_t*)"123456789", 9), crc16((const uint8_t*)"123456789", 9));
    printf("%08x %04x\n", crc32(deck, sizeof deck), crc16(deck, sizeof deck));
    return deck[0] & 127;
}
