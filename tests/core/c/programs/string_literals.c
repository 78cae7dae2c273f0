// Escapes, joining, wide strings, and arrays made from strings.
#include <stddef.h>
#include <stdio.h>

#define DUMP(array)                                                                                          \
    do {                                                                                                     \
        printf("%zu x %zu:", sizeof(array) / sizeof((array)[0]), sizeof((array)[0]));                        \
        for (size_t i = 0; i < sizeof(array) / sizeof((array)[0]); i++)                                      \
            printf(" %x", (unsigned)(array)[i]);                                                             \
        putchar('\n');                                                                                       \
    } while (0)

static char exact[3] = "abc";
static unsigned char padded[6] = {"\xFFz"};
static const wchar_t title[] = L"Étoile ★";
static const char* const lines[] = {"first",
                                    "sec"
                                    "ond",
                                    ""};

static size_t wideLength(const wchar_t* text) {
    const wchar_t* end = text;
    while (*end)
        end++;
    return end - text;
}

static void editCopy(void) {
    char word[8] = "cat";
    word[0]++;
    word[3] += 's';
    puts(word);
}

int main(void) {
    DUMP("\a\b\f\n\r\t\v\\\'\"\?\e");
    DUMP("\0\18\1011\x7f\377");
    DUMP("\x4"
         "1");
    DUMP("é\u00e9\U0001F600");
    DUMP(u8"★");
    DUMP(u"a★\U0001F600");
    DUMP(U"a\U0001F600");
    DUMP("é"
         L"wide"
         "\xE9");
    DUMP(exact);
    DUMP(padded);
    DUMP(title);
    wchar_t local[5] = L"ab";
    DUMP(local);
    editCopy();
    editCopy();
    for (int i = 0; i < 3; i++)
        printf("[%s]", lines[i]);
    printf("\n%d %d %d %x %x\n", 'a', '\xF0', '\0', 'WAVE', L'★');
    printf("%zu %zu %c %c\n", sizeof 'a', sizeof u'a', "0123456789ABCDEF"[11], *"xyz");
    printf("%s %zu\n", __func__, sizeof __func__);
    return wideLength(title);
}
