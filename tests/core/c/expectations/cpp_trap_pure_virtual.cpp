struct Base {
    Base() { start(); }
    void start() { run(); } // stops: call of a pure virtual function
    virtual void run() = 0;
};
struct Derived : Base {
    void run() override {}
};
int main() {
    Derived derived;
}
