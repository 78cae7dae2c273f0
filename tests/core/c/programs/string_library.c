// string.h and ctype.h.
#include <ctype.h>
#include <stdio.h>
#include <string.h>

static int sign(int value) {
    return (value > 0) - (value < 0);
}

static int positionIn(const char* text, const void* found) {
    return found ? (const char*)found - text : -1;
}

static void dump(const char* bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        putchar(bytes[i] ? bytes[i] : '_');
    putchar('\n');
}

static void copying(void) {
    char buffer[16];
    memset(buffer, '#' + 256, sizeof buffer);
    dump(strcpy(buffer, "warp"), sizeof buffer);
    dump(strcat(buffer, " pipe"), sizeof buffer);
    dump(strncat(buffer, "line", 2), sizeof buffer);
    dump(strncpy(buffer, "ab", 4), sizeof buffer);
    dump(strncpy(buffer, "longer", 3), sizeof buffer);
    memcpy(buffer, "0123456789", 10);
    memmove(buffer + 2, buffer, 6);
    dump(buffer, sizeof buffer);
    memmove(buffer, buffer + 3, 7);
    dump(buffer, sizeof buffer);
}

static void searching(void) {
    const char* path = "levels/castle/area.1.c";
    printf("%d %d ", positionIn(path, strchr(path, '/')), positionIn(path, strrchr(path, '.')));
    printf("%d %d ", positionIn(path, strchr(path, 0)), positionIn(path, strchr(path, 'z')));
    printf("%d %d ", positionIn(path, strstr(path, "le/")), positionIn(path, strstr(path, "")));
    printf("%d %d\n", positionIn(path, strpbrk(path, "0123")), positionIn(path, memchr(path, 'c', 7)));
    printf("%zu %zu %zu\n", strlen(path), strspn(path, "elv"), strcspn(path, "./"));
    char list[] = ",red,,green; blue,";
    for (char* word = strtok(list, ",; "); word; word = strtok(NULL, ",; "))
        printf("[%s]", word);
    putchar('\n');
}

static void comparing(void) {
    const char* const words[] = {"", "star", "stars", "stop", "st\xE9"};
    for (int i = 0; i < 5; i++) {
        for (int j = 0; j < 5; j++)
            printf("%2d%2d ", sign(strcmp(words[i], words[j])), sign(strncmp(words[i], words[j], 4)));
        putchar('\n');
    }
    printf("%d %d\n", sign(memcmp("a\0b", "a\0c", 3)), sign(memcmp("\x80", "\x7F", 1)));
}

int main(void) {
    int (*const classes[])(int) = {isalnum, isalpha, isblank, iscntrl, isdigit, isgraph,
                                   islower, isprint, ispunct, isspace, isupper, isxdigit};
    copying();
    searching();
    comparing();
    for (int i = 0; i < 12; i++) {
        int count = 0, sum = 0;
        for (int character = EOF; character < 256; character++)
            if (classes[i](character))
                count++, sum += character;
        printf("%d:%d ", count, sum);
    }
    for (const char* at = "World 1-a@["; *at; at++)
        printf("%c%c", toupper(*at), tolower(*at));
    putchar('\n');
    return strlen("a\0b");
}
