// The game's own entities.
#pragma once

extern EntityBlueprint Entity_InertYellowBlock, Entity_InertRedBlock, Entity_BrickBlock,
    Entity_MulticoinBlock, Entity_Hammer1Block, Entity_Hammer1BlockWideX, Entity_Hammer1BlockWideZ,
    Entity_Hammer1BlockTiny, Entity_Hammer2Block, Entity_Hammer2BlockWideX, Entity_Hammer2BlockWideZ,
    Entity_Hammer2BlockTiny, Entity_Hammer3Block, Entity_Hammer3BlockWideX, Entity_Hammer3BlockWideZ,
    Entity_Hammer3BlockTiny, Entity_PushBlock, Entity_PowBlock, Entity_BlueWarpPipe, Entity_GiantChest,
    Entity_Chest, Entity_HeartBlockFrame, Entity_HeartBlockContent, Entity_HeartBlock, Entity_HiddenPanel,
    Entity_YellowBlock, Entity_HiddenYellowBlock, Entity_RedBlock, Entity_HiddenRedBlock, Entity_TriggerBlock,
    Entity_HitGroundedYellowBlock, Entity_HitFloatingYellowBlock, Entity_HitRedBlock, Entity_SavePoint,
    Entity_ShatteringHammer1Block, Entity_ShatteringHammer2Block, Entity_ShatteringHammer3Block,
    Entity_ShatteringHammer1BlockTiny, Entity_ShatteringHammer2BlockTiny, Entity_ShatteringHammer3BlockTiny,
    Entity_ShatteringBrickBlock, Entity_Signpost, Entity_ScriptSpring, Entity_SimpleSpring, Entity_SuperBlock,
    Entity_SuperBlockContent, Entity_UltraBlock, Entity_UltraBlockContent, Entity_RedSwitch,
    Entity_BlueSwitch, Entity_HugeBlueSwitch, Entity_GreenStompSwitch, Entity_WoodenCrate,
    Entity_BoardedFloor, Entity_BombableRock, Entity_BombableRockWide, Entity_Padlock, Entity_PadlockRedFrame,
    Entity_PadlockRedFace, Entity_PadlockBlueFace, Entity_ArrowSign, Entity_CymbalPlant, Entity_PinkFlower,
    Entity_PinkFlowerLight, Entity_SpinningFlower, Entity_BellbellPlant, Entity_TrumpetPlant,
    Entity_Munchlesia, Entity_MunchlesiaReset, Entity_MunchlesiaGrab, Entity_MunchlesiaEnvelop,
    Entity_MunchlesiaBeginChew, Entity_MunchlesiaChewing, Entity_MunchlesiaSpitOut, Entity_MunchlesiaReset1,
    Entity_MunchlesiaReset2, Entity_StarBoxLauncher, Entity_Tweester;
