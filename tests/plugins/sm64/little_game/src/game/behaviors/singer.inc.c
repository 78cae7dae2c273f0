void bhv_singer_loop(void) {
    play_puzzle_jingle();
    if (o->oTimer == 20)
        compose_a_song();
}
