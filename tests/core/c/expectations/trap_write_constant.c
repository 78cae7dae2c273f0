const int limits[2] = {1, 2};

int main(void) {
    int* writable = (int*)limits;
    *writable = 3; // stops: write to 'limits', which is read-only
}
