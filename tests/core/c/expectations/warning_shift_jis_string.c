int main(void) {
    const char* latin1 = "café\n";
    const char* shiftJis = "ƒ\ƒ“"; // warning: the second byte of a Shift-JIS character
    return latin1[4] != '\n' || shiftJis[3] != 0;
}
