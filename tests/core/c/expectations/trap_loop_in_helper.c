void wait(int frames) {
    while (frames == 2) { // stops: endless loop
    }
}

int main(void) {
    for (int frames = 0; frames < 5; frames++)
        wait(frames);
}
