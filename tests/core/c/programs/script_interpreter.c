// Compiles a small language to a tree on the heap, and runs it.
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Node {
    char kind;
    union {
        int value;
        struct {
            struct Node *left, *right;
        };
    };
} Node;

// From the loosest to the tightest. `a @ b` repeats b while a holds.
static const char* const levels[] = {";", "@", "=", "<>", "+-", "*/%"};
static const char* cursor;
static int variables[26];

static Node* make(Node node) {
    return memcpy(malloc(sizeof node), &node, sizeof node);
}

static char peek(void) {
    while (isspace(*cursor))
        cursor++;
    return *cursor;
}

static Node* parse(int level);

static Node* parseOperand(void) {
    if (isdigit(peek()))
        return make((Node){'n', .value = strtol(cursor, (char**)&cursor, 10)});
    if (*cursor++ != '(')
        return make((Node){'v', {cursor[-1] - 'a'}});
    Node* inner = parse(0);
    cursor++;
    return inner;
}

static Node* parse(int level) {
    if (level == sizeof levels / sizeof *levels)
        return parseOperand();
    Node* left = parse(level + 1);
    while (peek() && strchr(levels[level], *cursor)) {
        left = make((Node){*cursor++, .left = left});
        left->right = parse(level + 1);
    }
    return left;
}

static int evaluate(const Node* node) {
    switch (node->kind) {
    case 'n': return node->value;
    case 'v': return variables[node->value];
    case '=': return variables[node->left->value] = evaluate(node->right);
    case '@':
        while (evaluate(node->left))
            evaluate(node->right);
        return 0;
    }
    const int left = evaluate(node->left), right = evaluate(node->right);
    switch (node->kind) {
    case '<': return left < right;
    case '>': return left > right;
    case '+': return left + right;
    case '-': return left - right;
    case '*': return left * right;
    case '/': return left / right;
    case '%': return left % right;
    default: return right;
    }
}

static int release(Node* node) {
    int count = isalpha(node->kind) ? 1 : 1 + release(node->left) + release(node->right);
    free(node);
    return count;
}

int main(void) {
    static const char* const scripts[] = {
        "2 + 3 * (10 - 4) / 4", "a = 0; b = 1; i < 40 @ (t = a + b; a = b; b = t; i = i + 1); a",
        "x = 1071; y = 462; y @ (t = x % y; x = y; y = t); x",
        "n = 2; n < 200 @ (d = 2; n % d @ d = d + 1; c = c + (d > n - 1); n = n + 1); c", NULL};
    for (const char* const* script = scripts; (cursor = *script); script++) {
        Node* tree = parse(0);
        printf("%d", evaluate(tree));
        printf(" from %d nodes\n", release(tree));
    }
    return variables['c' - 'a'];
}
