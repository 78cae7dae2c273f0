const Collision meadow_collision[] = {
    COL_INIT(), COL_VERTEX_INIT(3),
    COL_VERTEX(-2000, 0, -2000), COL_VERTEX(0, 0, 3000), COL_VERTEX(2000, 0, -2000),
    COL_TRI_INIT(SURFACE_DEFAULT, 1), COL_TRI(0, 1, 2), COL_TRI_STOP(), COL_END(),
};
