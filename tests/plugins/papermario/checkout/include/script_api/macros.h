#define Remember(slot, value) EVT_CMD(EVT_OP_SET, MapVar(slot), value),
