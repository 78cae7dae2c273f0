// A* over a weighted grid, with a binary heap.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { Width = 20, Height = 7 };

typedef struct {
    signed char x, y;
} Cell;
typedef struct {
    Cell cell;
    unsigned short estimate;
} Entry;

static char map[Height][Width + 1] = {"....#.......~~......", ".##.#.#####.~~.####.", ".#..#.....#.~~.#..#.",
                                      ".#.######.#....#.##.", ".#...~~...####.#.#..", ".####~~##....#.###.#",
                                      "......~...##........"};

static Entry heap[Width * Height * 4];
static int heapSize;
static unsigned short costs[Height][Width];
static Cell cameFrom[Height][Width];

static void push(Entry entry) {
    int at = heapSize++;
    for (; at && heap[(at - 1) / 2].estimate > entry.estimate; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = entry;
}

static Entry pop(void) {
    Entry top = heap[0], moved = heap[--heapSize];
    int at = 0;
    for (int child; (child = at * 2 + 1) < heapSize; at = child) {
        child += child + 1 < heapSize && heap[child + 1].estimate < heap[child].estimate;
        if (moved.estimate <= heap[child].estimate)
            break;
        heap[at] = heap[child];
    }
    heap[at] = moved;
    return top;
}

static void reach(Cell from, Cell to, Cell goal) {
    if ((unsigned)to.x >= Width || (unsigned)to.y >= Height || map[to.y][to.x] == '#')
        return;
    int cost = costs[from.y][from.x] + (map[to.y][to.x] == '~' ? 5 : 1);
    if (cost >= costs[to.y][to.x])
        return;
    costs[to.y][to.x] = cost;
    cameFrom[to.y][to.x] = from;
    push((Entry){to, cost + abs(goal.x - to.x) + abs(goal.y - to.y)});
}

static int search(Cell start, Cell goal) {
    static const Cell moves[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    memset(costs, 0xFF, sizeof costs);
    heapSize = costs[start.y][start.x] = 0;
    push((Entry){start});
    while (heapSize) {
        Cell cell = pop().cell;
        if (!memcmp(&cell, &goal, sizeof cell))
            return costs[goal.y][goal.x];
        for (const Cell* move = moves; move < moves + 4; move++)
            reach(cell, (Cell){cell.x + move->x, cell.y + move->y}, goal);
    }
    return -1;
}

int main(void) {
    const Cell start = {0, 0}, walledIn = {16, 3}, goal = {19, 0};
    printf("%d\n", search(start, walledIn));
    int cost = search(start, goal);
    for (Cell cell = goal; cell.x || cell.y; cell = cameFrom[cell.y][cell.x])
        map[cell.y][cell.x] = '*';
    for (int y = 0; y < Height; y++)
        puts(map[y]);
    printf("%d\n", cost);
    return cost;
}
