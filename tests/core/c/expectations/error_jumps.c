int main(void) {
    break;    // error: 'break' is not inside a loop or a switch
    continue; // error: 'continue' is not inside a loop
    switch (1) {
    case 1 ... 4:
    case 3: // error: already has a case for 3
    default:
    default:; // error: already has a 'default'
    }
again:
again:            // error: already a label 'again'
    goto nowhere; // error: there is no label 'nowhere'
}
