// Slots 0x1B to 0x22 are free for each behaviour to name.
#define oHillsFerryPhase OBJECT_FIELD_S32(0x1B)
#define oHillsStumpHoppers OBJECT_FIELD_S32(0x1B)
