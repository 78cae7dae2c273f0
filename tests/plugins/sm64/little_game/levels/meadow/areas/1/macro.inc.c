const MacroObject meadow_macro_objects[] = {
    MACRO_OBJECT(macro_bold_hopper, 0, 300, 0, 0),
    MACRO_OBJECT(macro_roller, 0, 500, 0, 0),
    MACRO_OBJECT_END(),
};
