// The commands of EVT scripts. Each is its opcode, the count of its arguments, and the arguments as words.
#pragma once

#define EVT_LOCAL_VAR_OFFSET 30000000
#define LocalVar(n) ((n) - 30000000)
#define EVT_INDEX_OF_LOCAL_VAR(word) ((word) + 30000000)
#define EVT_MAP_VAR_OFFSET 50000000
#define MapVar(n) ((n) - 50000000)
#define EVT_INDEX_OF_MAP_VAR(word) ((word) + 50000000)
#define EVT_LOCAL_FLAG_OFFSET 70000000
#define LocalFlag(n) ((n) - 70000000)
#define EVT_INDEX_OF_LOCAL_FLAG(word) ((word) + 70000000)
#define EVT_MAP_FLAG_OFFSET 90000000
#define MapFlag(n) ((n) - 90000000)
#define EVT_INDEX_OF_MAP_FLAG(word) ((word) + 90000000)
#define EVT_AREA_FLAG_OFFSET 110000000
#define AreaFlag(n) ((n) - 110000000)
#define EVT_INDEX_OF_AREA_FLAG(word) ((word) + 110000000)
#define EVT_GAME_FLAG_OFFSET 130000000
#define GameFlag(n) ((n) - 130000000)
#define EVT_INDEX_OF_GAME_FLAG(word) ((word) + 130000000)
#define EVT_AREA_BYTE_OFFSET 150000000
#define AreaByte(n) ((n) - 150000000)
#define EVT_INDEX_OF_AREA_BYTE(word) ((word) + 150000000)
#define EVT_GAME_BYTE_OFFSET 170000000
#define GameByte(n) ((n) - 170000000)
#define EVT_INDEX_OF_GAME_BYTE(word) ((word) + 170000000)
#define EVT_ARRAY_VAR_OFFSET 190000000
#define ArrayVar(n) ((n) - 190000000)
#define EVT_INDEX_OF_ARRAY_VAR(word) ((word) + 190000000)
#define EVT_ARRAY_FLAG_OFFSET 210000000
#define ArrayFlag(n) ((n) - 210000000)
#define EVT_INDEX_OF_ARRAY_FLAG(word) ((word) + 210000000)

enum {
    LVar0 = LocalVar(0),
    LVar1 = LocalVar(1),
    LVar2 = LocalVar(2),
    LVar3 = LocalVar(3),
    LVar4 = LocalVar(4),
    LVar5 = LocalVar(5),
    LVar6 = LocalVar(6),
    LVar7 = LocalVar(7),
    LVar8 = LocalVar(8),
    LVar9 = LocalVar(9),
    LVarA = LocalVar(10),
    LVarB = LocalVar(11),
    LVarC = LocalVar(12),
    LVarD = LocalVar(13),
    LVarE = LocalVar(14),
    LVarF = LocalVar(15),
    LFlag0 = LocalFlag(0),
    LFlag1 = LocalFlag(1),
    LFlag2 = LocalFlag(2),
    LFlag3 = LocalFlag(3),
    LFlag4 = LocalFlag(4),
    LFlag5 = LocalFlag(5),
    LFlag6 = LocalFlag(6),
    LFlag7 = LocalFlag(7),
    LFlag8 = LocalFlag(8),
    LFlag9 = LocalFlag(9),
    LFlagA = LocalFlag(10),
    LFlagB = LocalFlag(11),
    LFlagC = LocalFlag(12),
    LFlagD = LocalFlag(13),
    LFlagE = LocalFlag(14),
    LFlagF = LocalFlag(15),
};

#define EVT_FIXED_OFFSET 230000000
#define DIORAMA_FIXED(scaled) ((Bytecode)((f64)(scaled) + ((scaled) >= 0 ? 0.9 : 0.0)))
#define Float(number) (DIORAMA_FIXED((number) * 1024.0f) - EVT_FIXED_OFFSET)
#define FLOAT_TO_FIXED(number) ((number) * 1024.0f - EVT_FIXED_OFFSET)
#define EVT_FIXED_TO_FLOAT(word) ((f32)((word) + EVT_FIXED_OFFSET) / 1024.0f)
#define Ref(name) ((Bytecode) & (name))
#define EVT_ENTITY_INDEX(slot) ((slot) + EVT_ENTITY_ID_BIT)

#include "evt_command.h"

#define End EVT_OP_END, 0,
#define Return EVT_OP_RETURN, 0,
#define Label(a) EVT_OP_LABEL, 1, (Bytecode)(a),
#define Goto(a) EVT_OP_GOTO, 1, (Bytecode)(a),
#define Loop(a) EVT_OP_LOOP, 1, (Bytecode)(a),
#define EndLoop EVT_OP_END_LOOP, 0,
#define BreakLoop EVT_OP_BREAK_LOOP, 0,
#define Wait(a) EVT_OP_WAIT_FRAMES, 1, (Bytecode)(a),
#define WaitSecs(a) EVT_OP_WAIT_SECS, 1, (Bytecode)(a),
#define IfEq(a, b) EVT_OP_IF_EQ, 2, (Bytecode)(a), (Bytecode)(b),
#define IfNe(a, b) EVT_OP_IF_NE, 2, (Bytecode)(a), (Bytecode)(b),
#define IfLt(a, b) EVT_OP_IF_LT, 2, (Bytecode)(a), (Bytecode)(b),
#define IfGt(a, b) EVT_OP_IF_GT, 2, (Bytecode)(a), (Bytecode)(b),
#define IfLe(a, b) EVT_OP_IF_LE, 2, (Bytecode)(a), (Bytecode)(b),
#define IfGe(a, b) EVT_OP_IF_GE, 2, (Bytecode)(a), (Bytecode)(b),
#define IfFlag(a, b) EVT_OP_IF_FLAG, 2, (Bytecode)(a), (Bytecode)(b),
#define IfNotFlag(a, b) EVT_OP_IF_NOT_FLAG, 2, (Bytecode)(a), (Bytecode)(b),
#define Else EVT_OP_ELSE, 0,
#define EndIf EVT_OP_END_IF, 0,
#define Switch(a) EVT_OP_SWITCH, 1, (Bytecode)(a),
#define SwitchConst(a) EVT_OP_SWITCH_CONST, 1, (Bytecode)(a),
#define CaseEq(a) EVT_OP_CASE_EQ, 1, (Bytecode)(a),
#define CaseNe(a) EVT_OP_CASE_NE, 1, (Bytecode)(a),
#define CaseLt(a) EVT_OP_CASE_LT, 1, (Bytecode)(a),
#define CaseGt(a) EVT_OP_CASE_GT, 1, (Bytecode)(a),
#define CaseLe(a) EVT_OP_CASE_LE, 1, (Bytecode)(a),
#define CaseGe(a) EVT_OP_CASE_GE, 1, (Bytecode)(a),
#define CaseDefault EVT_OP_CASE_DEFAULT, 0,
#define CaseOrEq(a) EVT_OP_CASE_OR_EQ, 1, (Bytecode)(a),
#define CaseAndEq(a) EVT_OP_CASE_AND_EQ, 1, (Bytecode)(a),
#define CaseFlag(a) EVT_OP_CASE_FLAG, 1, (Bytecode)(a),
#define EndCaseGroup EVT_OP_END_CASE_GROUP, 0,
#define CaseRange(a, b) EVT_OP_CASE_RANGE, 2, (Bytecode)(a), (Bytecode)(b),
#define BreakSwitch EVT_OP_BREAK_SWITCH, 0,
#define EndSwitch EVT_OP_END_SWITCH, 0,
#define Set(a, b) EVT_OP_SET, 2, (Bytecode)(a), (Bytecode)(b),
#define SetConst(a, b) EVT_OP_SET_CONST, 2, (Bytecode)(a), (Bytecode)(b),
#define SetF(a, b) EVT_OP_SETF, 2, (Bytecode)(a), (Bytecode)(b),
#define Add(a, b) EVT_OP_ADD, 2, (Bytecode)(a), (Bytecode)(b),
#define Sub(a, b) EVT_OP_SUB, 2, (Bytecode)(a), (Bytecode)(b),
#define Mul(a, b) EVT_OP_MUL, 2, (Bytecode)(a), (Bytecode)(b),
#define Div(a, b) EVT_OP_DIV, 2, (Bytecode)(a), (Bytecode)(b),
#define Mod(a, b) EVT_OP_MOD, 2, (Bytecode)(a), (Bytecode)(b),
#define AddF(a, b) EVT_OP_ADDF, 2, (Bytecode)(a), (Bytecode)(b),
#define SubF(a, b) EVT_OP_SUBF, 2, (Bytecode)(a), (Bytecode)(b),
#define MulF(a, b) EVT_OP_MULF, 2, (Bytecode)(a), (Bytecode)(b),
#define DivF(a, b) EVT_OP_DIVF, 2, (Bytecode)(a), (Bytecode)(b),
#define UseBuf(a) EVT_OP_USE_BUF, 1, (Bytecode)(a),
#define BufRead1(a) EVT_OP_BUF_READ1, 1, (Bytecode)(a),
#define BufRead2(a, b) EVT_OP_BUF_READ2, 2, (Bytecode)(a), (Bytecode)(b),
#define BufRead3(a, b, c) EVT_OP_BUF_READ3, 3, (Bytecode)(a), (Bytecode)(b), (Bytecode)(c),
#define BufRead4(a, b, c, d) EVT_OP_BUF_READ4, 4, (Bytecode)(a), (Bytecode)(b), (Bytecode)(c), (Bytecode)(d),
#define BufPeek(a, b) EVT_OP_BUF_PEEK, 2, (Bytecode)(a), (Bytecode)(b),
#define UseFBuf(a) EVT_OP_USE_FBUF, 1, (Bytecode)(a),
#define FBufRead1(a) EVT_OP_FBUF_READ1, 1, (Bytecode)(a),
#define FBufRead2(a, b) EVT_OP_FBUF_READ2, 2, (Bytecode)(a), (Bytecode)(b),
#define FBufRead3(a, b, c) EVT_OP_FBUF_READ3, 3, (Bytecode)(a), (Bytecode)(b), (Bytecode)(c),
#define FBufRead4(a, b, c, d)                                                                                \
    EVT_OP_FBUF_READ4, 4, (Bytecode)(a), (Bytecode)(b), (Bytecode)(c), (Bytecode)(d),
#define FBufPeek(a, b) EVT_OP_FBUF_PEEK, 2, (Bytecode)(a), (Bytecode)(b),
#define UseArray(a) EVT_OP_USE_ARRAY, 1, (Bytecode)(a),
#define MallocArray(a, b) EVT_OP_MALLOC_ARRAY, 2, (Bytecode)(a), (Bytecode)(b),
#define BitwiseAnd(a, b) EVT_OP_BITWISE_AND, 2, (Bytecode)(a), (Bytecode)(b),
#define BitwiseAndConst(a, b) EVT_OP_BITWISE_AND_CONST, 2, (Bytecode)(a), (Bytecode)(b),
#define BitwiseOr(a, b) EVT_OP_BITWISE_OR, 2, (Bytecode)(a), (Bytecode)(b),
#define BitwiseOrConst(a, b) EVT_OP_BITWISE_OR_CONST, 2, (Bytecode)(a), (Bytecode)(b),
#define Call(...) EVT_CMD(EVT_OP_CALL, __VA_ARGS__),
#define Exec(a) EVT_OP_EXEC, 1, (Bytecode)(a),
#define ExecGetTID(a, b) EVT_OP_EXEC_GET_TID, 2, (Bytecode)(a), (Bytecode)(b),
#define ExecWait(a) EVT_OP_EXEC_WAIT, 1, (Bytecode)(a),
#define BindTrigger(a, b, c, d, e)                                                                           \
    EVT_OP_BIND_TRIGGER, 5, (Bytecode)(a), (Bytecode)(b), (Bytecode)(c), (Bytecode)(d), (Bytecode)(e),
#define Unbind EVT_OP_UNBIND, 0,
#define KillThread(a) EVT_OP_KILL_THREAD, 1, (Bytecode)(a),
#define Jump(a) EVT_OP_JUMP, 1, (Bytecode)(a),
#define SetPriority(a) EVT_OP_SET_PRIORITY, 1, (Bytecode)(a),
#define SetTimescale(a) EVT_OP_SET_TIMESCALE, 1, (Bytecode)(a),
#define SetGroup(a) EVT_OP_SET_GROUP, 1, (Bytecode)(a),
#define BindPadlock(a, b, c, d, e, f)                                                                        \
    EVT_OP_BIND_PADLOCK, 6, (Bytecode)(a), (Bytecode)(b), (Bytecode)(c), (Bytecode)(d), (Bytecode)(e),       \
        (Bytecode)(f),
#define SuspendGroup(a) EVT_OP_SUSPEND_GROUP, 1, (Bytecode)(a),
#define ResumeGroup(a) EVT_OP_RESUME_GROUP, 1, (Bytecode)(a),
#define SuspendOthers(a) EVT_OP_SUSPEND_OTHERS, 1, (Bytecode)(a),
#define ResumeOthers(a) EVT_OP_RESUME_OTHERS, 1, (Bytecode)(a),
#define SuspendThread(a) EVT_OP_SUSPEND_THREAD, 1, (Bytecode)(a),
#define ResumeThread(a) EVT_OP_RESUME_THREAD, 1, (Bytecode)(a),
#define IsThreadRunning(a, b) EVT_OP_IS_THREAD_RUNNING, 2, (Bytecode)(a), (Bytecode)(b),
#define Thread EVT_OP_THREAD, 0,
#define EndThread EVT_OP_END_THREAD, 0,
#define ChildThread EVT_OP_CHILD_THREAD, 0,
#define EndChildThread EVT_OP_END_CHILD_THREAD, 0,
#define EVT_DEBUG_LOG(a) EVT_OP_DEBUG_LOG, 1, (Bytecode)(a),
#define DebugPrintVar(a) EVT_OP_DEBUG_PRINT_VAR, 1, (Bytecode)(a),
#define UseFlagArray(a) EVT_OP_USE_FLAGS, 1, (Bytecode)(a),
#define IfTrue(value) IfNe(value, 0)
#define IfFalse(value) IfEq(value, 0)

#define EVT_VEC_X(v) (v)
#define EVT_VEC_Y(v) ((v) + 1)
#define EVT_VEC_Z(v) ((v) + 2)
#define EVT_AS_VEC2(v) EVT_VEC_X(v), EVT_VEC_Y(v)
#define EVT_AS_VEC3(v) EVT_AS_VEC2(v), EVT_VEC_Z(v)
#define EVT_VEC2I_SET(v, x, y) Set((v) + 0, x) Set((v) + 1, y)
#define EVT_VEC2I_VSET(v, w) Set((v) + 0, (w) + 0) Set((v) + 1, (w) + 1)
#define EVT_VEC3I_SET(v, x, y, z) Set((v) + 0, x) Set((v) + 1, y) Set((v) + 2, z)
#define EVT_VEC3I_VSET(v, w) Set((v) + 0, (w) + 0) Set((v) + 1, (w) + 1) Set((v) + 2, (w) + 2)
#define EVT_VEC2F_SET(v, x, y) SetF((v) + 0, x) SetF((v) + 1, y)
#define EVT_VEC2F_VSET(v, w) SetF((v) + 0, (w) + 0) SetF((v) + 1, (w) + 1)
#define EVT_VEC3F_SET(v, x, y, z) SetF((v) + 0, x) SetF((v) + 1, y) SetF((v) + 2, z)
#define EVT_VEC3F_VSET(v, w) SetF((v) + 0, (w) + 0) SetF((v) + 1, (w) + 1) SetF((v) + 2, (w) + 2)
#define EVT_VEC2I_ADD(v, x, y) Add((v) + 0, x) Add((v) + 1, y)
#define EVT_VEC2I_VADD(v, w) Add((v) + 0, (w) + 0) Add((v) + 1, (w) + 1)
#define EVT_VEC3I_ADD(v, x, y, z) Add((v) + 0, x) Add((v) + 1, y) Add((v) + 2, z)
#define EVT_VEC3I_VADD(v, w) Add((v) + 0, (w) + 0) Add((v) + 1, (w) + 1) Add((v) + 2, (w) + 2)
#define EVT_VEC2F_ADD(v, x, y) AddF((v) + 0, x) AddF((v) + 1, y)
#define EVT_VEC2F_VADD(v, w) AddF((v) + 0, (w) + 0) AddF((v) + 1, (w) + 1)
#define EVT_VEC3F_ADD(v, x, y, z) AddF((v) + 0, x) AddF((v) + 1, y) AddF((v) + 2, z)
#define EVT_VEC3F_VADD(v, w) AddF((v) + 0, (w) + 0) AddF((v) + 1, (w) + 1) AddF((v) + 2, (w) + 2)
#define EVT_VEC2I_SUB(v, x, y) Sub((v) + 0, x) Sub((v) + 1, y)
#define EVT_VEC2I_VSUB(v, w) Sub((v) + 0, (w) + 0) Sub((v) + 1, (w) + 1)
#define EVT_VEC3I_SUB(v, x, y, z) Sub((v) + 0, x) Sub((v) + 1, y) Sub((v) + 2, z)
#define EVT_VEC3I_VSUB(v, w) Sub((v) + 0, (w) + 0) Sub((v) + 1, (w) + 1) Sub((v) + 2, (w) + 2)
#define EVT_VEC2F_SUB(v, x, y) SubF((v) + 0, x) SubF((v) + 1, y)
#define EVT_VEC2F_VSUB(v, w) SubF((v) + 0, (w) + 0) SubF((v) + 1, (w) + 1)
#define EVT_VEC3F_SUB(v, x, y, z) SubF((v) + 0, x) SubF((v) + 1, y) SubF((v) + 2, z)
#define EVT_VEC3F_VSUB(v, w) SubF((v) + 0, (w) + 0) SubF((v) + 1, (w) + 1) SubF((v) + 2, (w) + 2)

#define DIORAMA_EFFECT(a, b, c, d, e, f, g, h, i, j, k, l, m, n, ...)                                        \
    Call(PlayEffect_impl, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
#define PlayEffect(...) DIORAMA_EFFECT(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)
#define EVT_EXIT_WALK(distance, exit, map, entry)                                                            \
    {SetGroup(27) Call(UseExitHeading, distance, exit) Exec(ExitWalk) Call(GotoMap, map, entry) Wait(100)    \
         Return End}
#define EVT_SETUP_CAMERA_DEFAULT()                                                                           \
    Call(SetCamPerspective, 0, 3, 25, 16, 4096) Call(SetCamBGColor, 0, 0, 0, 0) Call(SetCamEnabled, 0, 1)
#define SetUP_CAMERA_NO_LEAD() EVT_SETUP_CAMERA_DEFAULT() Call(SetCamLeadPlayer, 0, 0)
