// What the subset leaves out is refused by name, on its line.
#include <cstdio>

struct A { int field; };
struct B {};
template <class T> struct Box {};

struct Both : A, B {}; // error: multiple inheritance
struct Shared : virtual A {}; // error: virtual inheritance
struct Heir : A { using A::A; }; // error: inheriting constructors
struct Ref { void get() &; }; // error: '&' after a member function
struct Ship { int operator<=>(int); }; // error: the operator '<=>'
struct Comma { int operator,(int); }; // error: overloading ',' or '->*'
struct Same { bool operator==(const Same&) const = default; }; // error: defaulted comparisons
struct Any { template <class T> operator T(); }; // error: conversion operators that are templates
void move(A&& a); // error: rvalue references
auto trailing() -> int; // error: trailing return types
auto deduced(); // error: deduced return types
void generic(auto x); // error: 'auto' parameters
int A::* member; // error: pointers to data members
int operator""_m(unsigned long long); // error: user-defined literals
template <class... T> struct Many; // error: variadic templates
template <template <class> class T> struct Nested; // error: templates as template parameters
template <float* P> struct Pointed; // error: neither types nor integers
template <class T> struct Box<T*> {}; // error: partial specialisation
template <class T> using Alias = T*; // error: alias templates
template <class T> T zero = 0; // error: variable templates
template struct Box<int>; // error: explicit instantiation
template <class T> template <class U> void Box<T>::set(U); // error: member template outside its class
template <class T> concept Small = true; // error: concepts
consteval int now(); // error: 'consteval'
static union { int i; float f; }; // error: anonymous unions outside a class
const A& dangling = A(); // error: a static reference to a temporary
std::vector<int> list; // error: 'std::vector'
asm("nop"); // error: assembly outside a function
