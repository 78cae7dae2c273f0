#define FERRY_PHASE_STEP 0xA0

void bhv_hills_ferry_loop(void) {
    f32 along;

    o->oHillsFerryPhase += FERRY_PHASE_STEP;
    along = o->oBhvParams2ndByte * 50.0f * (1.0f - coss(o->oHillsFerryPhase));

    // The engine carries a rider by the platform's velocity, not by its change of position.
    o->oVelX = o->oHomeX + along * sins(o->oMoveAngleYaw) - o->oPosX;
    o->oVelZ = o->oHomeZ + along * coss(o->oMoveAngleYaw) - o->oPosZ;
    o->oPosX += o->oVelX;
    o->oPosZ += o->oVelZ;
}
