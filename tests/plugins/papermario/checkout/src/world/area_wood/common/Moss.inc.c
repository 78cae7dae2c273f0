// Not a map: the maps of the area may paste it in.
