struct Actor {
    virtual void run() {}
};
int main() {
    Actor* actor = nullptr;
    actor->run(); // stops: null pointer
}
