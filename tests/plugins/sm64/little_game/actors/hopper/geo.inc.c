const GeoLayout hopper_geo[] = {
    GEO_SCALE(0, 32768),
    GEO_OPEN_NODE(),
        GEO_ANIMATED_PART(LAYER_OPAQUE, 0, 0, 0, hopper_body_dl),
        GEO_OPEN_NODE(),
            GEO_BILLBOARD_WITH_PARAMS_AND_DL(LAYER_ALPHA, 0, 80, 0, hopper_body_dl),
        GEO_CLOSE_NODE(),
    GEO_CLOSE_NODE(),
    GEO_END(),
};
