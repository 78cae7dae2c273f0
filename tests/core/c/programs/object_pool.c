// A fixed pool of objects on linked lists, with behaviours that spawn and despawn during the update.
#include <stdio.h>
#include <string.h>

typedef struct Object Object;
typedef void (*Behaviour)(Object*);

typedef struct Link {
    struct Link *previous, *next;
} Link;

struct Object {
    Link link;
    Behaviour update;
    Object* parent;
    float position[2], velocity[2];
    unsigned short timer;
    unsigned char isDead : 1, bounces : 3;
};

static Object pool[12];
static Link active = {&active, &active}, spare = {&spare, &spare};
static int refused, despawned;

static void append(Link* list, Link* link) {
    *link = (Link){list->previous, list};
    list->previous->next = link;
    list->previous = link;
}

static Link* detach(Link* link) {
    link->previous->next = link->next;
    link->next->previous = link->previous;
    return link;
}

static Object* spawn(Object* parent, Behaviour update) {
    if (spare.next == &spare) {
        refused++;
        return NULL;
    }
    Object* object = (Object*)detach(spare.next);
    *object = (Object){.update = update, .parent = parent};
    if (parent)
        memcpy(object->position, parent->position, sizeof object->position);
    append(&active, &object->link);
    return object;
}

static void coin(Object* self) {
    self->velocity[1] -= 1.3f;
    if (self->position[1] < 0) {
        self->position[1] = 0;
        self->velocity[1] *= -0.6f;
        self->isDead = ++self->bounces == 4;
    }
}

static void fountain(Object* self) {
    self->velocity[0] = self->timer & 16 ? -0.7f : 1.1f;
    Object* child = self->timer % 2 ? NULL : spawn(self, coin);
    if (child) {
        child->velocity[0] = self->timer % 5 - 2;
        child->velocity[1] = 6 + self->timer % 7;
    }
}

static void step(void) {
    for (Link *link = active.next, *next; link != &active; link = next) {
        Object* object = (Object*)link;
        object->update(object);
        object->timer++;
        for (int axis = 0; axis < 2; axis++)
            object->position[axis] += object->velocity[axis];
        next = link->next;
        if (object->isDead) {
            detach(link);
            append(&spare, link);
            despawned++;
        }
    }
}

int main(void) {
    for (Object* object = pool; object < pool + 12; object++)
        append(&spare, &object->link);
    spawn(NULL, fountain);
    for (int frame = 1; frame <= 200; frame++) {
        step();
        if (frame % 40)
            continue;
        for (Object* object = (Object*)active.next; &object->link != &active;
             object = (Object*)object->link.next)
            printf("%d:%.9g,%.9g ", (int)(object - pool), object->position[0], object->position[1]);
        printf("refused %d\n", refused);
    }
    return despawned;
}
