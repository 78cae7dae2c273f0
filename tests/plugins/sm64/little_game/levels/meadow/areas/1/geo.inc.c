const GeoLayout meadow_geo[] = {
    GEO_NODE_START(),
    GEO_OPEN_NODE(),
        GEO_TRANSLATE_NODE_WITH_DL(LAYER_OPAQUE, 0, 10, 0, meadow_grass_dl),
        GEO_DISPLAY_LIST(LAYER_TRANSPARENT, meadow_pond_dl),
    GEO_CLOSE_NODE(),
    GEO_END(),
};
