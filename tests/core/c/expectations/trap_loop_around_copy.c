struct {
    char pixels[1 << 20];
} front, back;

int main(void) {
    while (front.pixels[0] == 0) // stops: endless loop
        front = back;
}
