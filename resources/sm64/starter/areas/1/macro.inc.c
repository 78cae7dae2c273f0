const MacroObject hills_area_1_macro_objects[] = {
    MACRO_OBJECT(macro_coin_line_horizontal, 0, 0, 0, 1300),
    MACRO_OBJECT(macro_coin_ring_horizontal, 0, 1950, 560, -1500),
    MACRO_OBJECT(macro_yellow_coin_1, 0, -500, 21, 300),
    MACRO_OBJECT(macro_yellow_coin_1, 0, -700, 11, -50),
    MACRO_OBJECT(macro_yellow_coin_1, 0, -900, 142, -400),
    MACRO_OBJECT(macro_yellow_coin_1, 0, -1100, 386, -750),
    MACRO_OBJECT(macro_yellow_coin_1, 0, -1300, 628, -1100),
    MACRO_OBJECT(macro_yellow_coin_1, 0, -1450, 731, -1450),
    MACRO_OBJECT(macro_yellow_coin_1, 0, -200, 620, -1500),
    MACRO_OBJECT(macro_yellow_coin_1, 0, 250, 620, -1500),
    MACRO_OBJECT(macro_yellow_coin_1, 0, 700, 620, -1500),
    MACRO_OBJECT_END(),
};
