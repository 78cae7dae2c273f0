struct Base {
    virtual void run() = 0;
    void change();
    int field;
    static int shared() { return field; } // error: 'field' is a member of 'Base', and needs an object
};
struct Wrong : Base {
    void run() const override; // error: 'run() const' overrides no virtual function
    Wrong()
        : missing(1) {} // error: 'missing' is neither the base of 'Wrong' nor one of its own data members
};
struct Exact {
    explicit Exact(int);
    Exact(const Exact&) = delete;
};
struct Greedy {
    Greedy(Greedy); // error: a copy constructor must take a reference
    virtual Greedy(); // error: a constructor cannot be virtual
    ~Greedy(int); // error: the wrong number of parameters
};
~Greedy() {} // error: this must be a member of a class
enum class Side { Left };
void Base::absent() {} // error: 'Base::absent()' matches no earlier declaration
void pick(long);
void pick(float);
void alter(int&);
Unknown thing; // error: 'Unknown' is not declared

void slips(const Base& base, Base* pointer, Exact& exact) {
    new Base;                     // error: 'Base' is abstract: it does not define 'run()'
    base.change();                // error: no 'Base::change' takes () on a const object
    pick(1);                      // error: the call of 'pick' with (int) is ambiguous
    alter(1);                     // error: no 'alter' takes (int)
    Exact implicit = 1;           // error: expected 'Exact' but got 'int'
    Exact copy(exact);            // error: is deleted
    pointer->nothing();           // error: 'Base' has no member named 'nothing'
    pointer.field = 1;            // error: is a pointer; write '->field'
    pointer->change;              // error: named but not called
    base.field = 1;               // error: it is const
    int number = Side::Left;      // error: expected 'int' but got 'Side'
    Wrong* derived = pointer;     // error: expected 'Wrong *' but got 'Base *'
    static_cast<Exact*>(pointer); // error: 'static_cast' cannot turn
    int& unbound;                 // error: a reference needs something to refer to
}
