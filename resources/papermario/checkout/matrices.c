// The matrix functions that the game has only in assembly. A point is a row, and is multiplied from the left.

void guScaleF(f32 matrix[4][4], f32 x, f32 y, f32 z) {
    const f32 diagonal[4] = { x, y, z, 1 };
    s32 cell;

    for (cell = 0; cell < 16; cell++) matrix[cell / 4][cell % 4] = cell % 5 == 0 ? diagonal[cell / 5] : 0;
}

void guMtxIdentF(f32 matrix[4][4]) { guScaleF(matrix, 1, 1, 1); }

void guTranslateF(f32 matrix[4][4], f32 x, f32 y, f32 z) {
    guMtxIdentF(matrix);
    matrix[3][0] = x, matrix[3][1] = y, matrix[3][2] = z;
}

void guMtxCatF(f32 first[4][4], f32 second[4][4], f32 product[4][4]) {
    f32 sums[16] = { 0 };
    s32 cell, term;

    for (cell = 0; cell < 16; cell++)
        for (term = 0; term < 4; term++) sums[cell] += first[cell / 4][term] * second[term][cell % 4];
    for (cell = 0; cell < 16; cell++) product[cell / 4][cell % 4] = sums[cell];
}

void guNormalize(f32* x, f32* y, f32* z) {
    f32 share = 1 / sqrtf(*x * *x + *y * *y + *z * *z);

    *x *= share, *y *= share, *z *= share;
}
