using F = System.Reflection.Emit.FlowControl;
using K = System.Reflection.Emit.OpCodeType;
using O = System.Reflection.Emit.OperandType;
using S = System.Reflection.Emit.StackBehaviour;

namespace System.Reflection.Emit
{
    [Serializable]
    public enum FlowControl
    {
        Branch = 0, Break = 1, Call = 2, Cond_Branch = 3, Meta = 4, Next = 5, Phi = 6, Return = 7, Throw = 8,
    }

    [Serializable]
    public enum OpCodeType
    {
        Annotation = 0, Macro = 1, Nternal = 2, Objmodel = 3, Prefix = 4, Primitive = 5,
    }

    [Serializable]
    public enum OperandType
    {
        InlineBrTarget = 0, InlineField = 1, InlineI = 2, InlineI8 = 3, InlineMethod = 4, InlineNone = 5,
        InlinePhi = 6, InlineR = 7, InlineSig = 9, InlineString = 10, InlineSwitch = 11, InlineTok = 12,
        InlineType = 13, InlineVar = 14, ShortInlineBrTarget = 15, ShortInlineI = 16, ShortInlineR = 17,
        ShortInlineVar = 18,
    }

    [Serializable]
    public enum StackBehaviour
    {
        Pop0 = 0, Pop1 = 1, Pop1_pop1 = 2, Popi = 3, Popi_pop1 = 4, Popi_popi = 5, Popi_popi8 = 6, Popi_popi_popi = 7,
        Popi_popr4 = 8, Popi_popr8 = 9, Popref = 10, Popref_pop1 = 11, Popref_popi = 12, Popref_popi_popi = 13,
        Popref_popi_popi8 = 14, Popref_popi_popr4 = 15, Popref_popi_popr8 = 16, Popref_popi_popref = 17, Push0 = 18,
        Push1 = 19, Push1_push1 = 20, Pushi = 21, Pushi8 = 22, Pushr4 = 23, Pushr8 = 24, Pushref = 25, Varpop = 26,
        Varpush = 27, Popref_popi_pop1 = 28,
    }

    public struct OpCode
    {
        internal OpCode(string name, int value, O operand, F flow, K kind, S pop, S push)
        {
            Name = name;
            Value = (short)value;
            OperandType = operand;
            FlowControl = flow;
            OpCodeType = kind;
            StackBehaviourPop = pop;
            StackBehaviourPush = push;
        }

        public string Name { get; }
        public short Value { get; }
        public OperandType OperandType { get; }
        public FlowControl FlowControl { get; }
        public OpCodeType OpCodeType { get; }
        public StackBehaviour StackBehaviourPop { get; }
        public StackBehaviour StackBehaviourPush { get; }
        public int Size => Value < 0 ? 2 : 1;

        public bool Equals(OpCode obj) => Value == obj.Value;
        public override bool Equals(object obj) => obj is OpCode && Equals((OpCode)obj);
        public override int GetHashCode() => Value;
        public override string ToString() => Name;

        public static bool operator ==(OpCode a, OpCode b) => a.Value == b.Value;
        public static bool operator !=(OpCode a, OpCode b) => a.Value != b.Value;
    }

    /// <summary>The instruction set of ECMA-335 Partition III.</summary>
    public class OpCodes
    {
        OpCodes() { }

        public static bool TakesSingleByteArgument(OpCode inst) => inst.OperandType == O.ShortInlineBrTarget
            || inst.OperandType == O.ShortInlineI || inst.OperandType == O.ShortInlineVar;

        public static readonly OpCode
            Nop = new OpCode("nop", 0x00, O.InlineNone, F.Next, K.Primitive, S.Pop0, S.Push0),
            Break = new OpCode("break", 0x01, O.InlineNone, F.Break, K.Primitive, S.Pop0, S.Push0),
            Ldarg_0 = new OpCode("ldarg.0", 0x02, O.InlineNone, F.Next, K.Macro, S.Pop0, S.Push1),
            Ldarg_1 = new OpCode("ldarg.1", 0x03, O.InlineNone, F.Next, K.Macro, S.Pop0, S.Push1),
            Ldarg_2 = new OpCode("ldarg.2", 0x04, O.InlineNone, F.Next, K.Macro, S.Pop0, S.Push1),
            Ldarg_3 = new OpCode("ldarg.3", 0x05, O.InlineNone, F.Next, K.Macro, S.Pop0, S.Push1),
            Ldloc_0 = new OpCode("ldloc.0", 0x06, O.InlineNone, F.Next, K.Macro, S.Pop0, S.Push1),
            Ldloc_1 = new OpCode("ldloc.1", 0x07, O.InlineNone, F.Next, K.Macro, S.Pop0, S.Push1),
            Ldloc_2 = new OpCode("ldloc.2", 0x08, O.InlineNone, F.Next, K.Macro, S.Pop0, S.Push1),
            Ldloc_3 = new OpCode("ldloc.3", 0x09, O.InlineNone, F.Next, K.Macro, S.Pop0, S.Push1),
            Stloc_0 = new OpCode("stloc.0", 0x0A, O.InlineNone, F.Next, K.Macro, S.Pop1, S.Push0),
            Stloc_1 = new OpCode("stloc.1", 0x0B, O.InlineNone, F.Next, K.Macro, S.Pop1, S.Push0),
            Stloc_2 = new OpCode("stloc.2", 0x0C, O.InlineNone, F.Next, K.Macro, S.Pop1, S.Push0),
            Stloc_3 = new OpCode("stloc.3", 0x0D, O.InlineNone, F.Next, K.Macro, S.Pop1, S.Push0),
            Ldarg_S = new OpCode("ldarg.s", 0x0E, O.ShortInlineVar, F.Next, K.Macro, S.Pop0, S.Push1),
            Ldarga_S = new OpCode("ldarga.s", 0x0F, O.ShortInlineVar, F.Next, K.Macro, S.Pop0, S.Pushi),
            Starg_S = new OpCode("starg.s", 0x10, O.ShortInlineVar, F.Next, K.Macro, S.Pop1, S.Push0),
            Ldloc_S = new OpCode("ldloc.s", 0x11, O.ShortInlineVar, F.Next, K.Macro, S.Pop0, S.Push1),
            Ldloca_S = new OpCode("ldloca.s", 0x12, O.ShortInlineVar, F.Next, K.Macro, S.Pop0, S.Pushi),
            Stloc_S = new OpCode("stloc.s", 0x13, O.ShortInlineVar, F.Next, K.Macro, S.Pop1, S.Push0),
            Ldnull = new OpCode("ldnull", 0x14, O.InlineNone, F.Next, K.Primitive, S.Pop0, S.Pushref),
            Ldc_I4_M1 = new OpCode("ldc.i4.m1", 0x15, O.InlineNone, F.Next, K.Macro, S.Pop0, S.Pushi),
            Ldc_I4_0 = new OpCode("ldc.i4.0", 0x16, O.InlineNone, F.Next, K.Macro, S.Pop0, S.Pushi),
            Ldc_I4_1 = new OpCode("ldc.i4.1", 0x17, O.InlineNone, F.Next, K.Macro, S.Pop0, S.Pushi),
            Ldc_I4_2 = new OpCode("ldc.i4.2", 0x18, O.InlineNone, F.Next, K.Macro, S.Pop0, S.Pushi),
            Ldc_I4_3 = new OpCode("ldc.i4.3", 0x19, O.InlineNone, F.Next, K.Macro, S.Pop0, S.Pushi),
            Ldc_I4_4 = new OpCode("ldc.i4.4", 0x1A, O.InlineNone, F.Next, K.Macro, S.Pop0, S.Pushi),
            Ldc_I4_5 = new OpCode("ldc.i4.5", 0x1B, O.InlineNone, F.Next, K.Macro, S.Pop0, S.Pushi),
            Ldc_I4_6 = new OpCode("ldc.i4.6", 0x1C, O.InlineNone, F.Next, K.Macro, S.Pop0, S.Pushi),
            Ldc_I4_7 = new OpCode("ldc.i4.7", 0x1D, O.InlineNone, F.Next, K.Macro, S.Pop0, S.Pushi),
            Ldc_I4_8 = new OpCode("ldc.i4.8", 0x1E, O.InlineNone, F.Next, K.Macro, S.Pop0, S.Pushi),
            Ldc_I4_S = new OpCode("ldc.i4.s", 0x1F, O.ShortInlineI, F.Next, K.Macro, S.Pop0, S.Pushi),
            Ldc_I4 = new OpCode("ldc.i4", 0x20, O.InlineI, F.Next, K.Primitive, S.Pop0, S.Pushi),
            Ldc_I8 = new OpCode("ldc.i8", 0x21, O.InlineI8, F.Next, K.Primitive, S.Pop0, S.Pushi8),
            Ldc_R4 = new OpCode("ldc.r4", 0x22, O.ShortInlineR, F.Next, K.Primitive, S.Pop0, S.Pushr4),
            Ldc_R8 = new OpCode("ldc.r8", 0x23, O.InlineR, F.Next, K.Primitive, S.Pop0, S.Pushr8),
            Dup = new OpCode("dup", 0x25, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Push1_push1),
            Pop = new OpCode("pop", 0x26, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Push0),
            Jmp = new OpCode("jmp", 0x27, O.InlineMethod, F.Call, K.Primitive, S.Pop0, S.Push0),
            Call = new OpCode("call", 0x28, O.InlineMethod, F.Call, K.Primitive, S.Varpop, S.Varpush),
            Calli = new OpCode("calli", 0x29, O.InlineSig, F.Call, K.Primitive, S.Varpop, S.Varpush),
            Ret = new OpCode("ret", 0x2A, O.InlineNone, F.Return, K.Primitive, S.Varpop, S.Push0),
            Br_S = new OpCode("br.s", 0x2B, O.ShortInlineBrTarget, F.Branch, K.Macro, S.Pop0, S.Push0),
            Brfalse_S = new OpCode("brfalse.s", 0x2C, O.ShortInlineBrTarget, F.Cond_Branch, K.Macro, S.Popi, S.Push0),
            Brtrue_S = new OpCode("brtrue.s", 0x2D, O.ShortInlineBrTarget, F.Cond_Branch, K.Macro, S.Popi, S.Push0),
            Beq_S = new OpCode("beq.s", 0x2E, O.ShortInlineBrTarget, F.Cond_Branch, K.Macro, S.Pop1_pop1, S.Push0),
            Bge_S = new OpCode("bge.s", 0x2F, O.ShortInlineBrTarget, F.Cond_Branch, K.Macro, S.Pop1_pop1, S.Push0),
            Bgt_S = new OpCode("bgt.s", 0x30, O.ShortInlineBrTarget, F.Cond_Branch, K.Macro, S.Pop1_pop1, S.Push0),
            Ble_S = new OpCode("ble.s", 0x31, O.ShortInlineBrTarget, F.Cond_Branch, K.Macro, S.Pop1_pop1, S.Push0),
            Blt_S = new OpCode("blt.s", 0x32, O.ShortInlineBrTarget, F.Cond_Branch, K.Macro, S.Pop1_pop1, S.Push0),
            Bne_Un_S = new OpCode("bne.un.s", 0x33, O.ShortInlineBrTarget, F.Cond_Branch, K.Macro, S.Pop1_pop1,
                S.Push0),
            Bge_Un_S = new OpCode("bge.un.s", 0x34, O.ShortInlineBrTarget, F.Cond_Branch, K.Macro, S.Pop1_pop1,
                S.Push0),
            Bgt_Un_S = new OpCode("bgt.un.s", 0x35, O.ShortInlineBrTarget, F.Cond_Branch, K.Macro, S.Pop1_pop1,
                S.Push0),
            Ble_Un_S = new OpCode("ble.un.s", 0x36, O.ShortInlineBrTarget, F.Cond_Branch, K.Macro, S.Pop1_pop1,
                S.Push0),
            Blt_Un_S = new OpCode("blt.un.s", 0x37, O.ShortInlineBrTarget, F.Cond_Branch, K.Macro, S.Pop1_pop1,
                S.Push0),
            Br = new OpCode("br", 0x38, O.InlineBrTarget, F.Branch, K.Primitive, S.Pop0, S.Push0),
            Brfalse = new OpCode("brfalse", 0x39, O.InlineBrTarget, F.Cond_Branch, K.Primitive, S.Popi, S.Push0),
            Brtrue = new OpCode("brtrue", 0x3A, O.InlineBrTarget, F.Cond_Branch, K.Primitive, S.Popi, S.Push0),
            Beq = new OpCode("beq", 0x3B, O.InlineBrTarget, F.Cond_Branch, K.Macro, S.Pop1_pop1, S.Push0),
            Bge = new OpCode("bge", 0x3C, O.InlineBrTarget, F.Cond_Branch, K.Macro, S.Pop1_pop1, S.Push0),
            Bgt = new OpCode("bgt", 0x3D, O.InlineBrTarget, F.Cond_Branch, K.Macro, S.Pop1_pop1, S.Push0),
            Ble = new OpCode("ble", 0x3E, O.InlineBrTarget, F.Cond_Branch, K.Macro, S.Pop1_pop1, S.Push0),
            Blt = new OpCode("blt", 0x3F, O.InlineBrTarget, F.Cond_Branch, K.Macro, S.Pop1_pop1, S.Push0),
            Bne_Un = new OpCode("bne.un", 0x40, O.InlineBrTarget, F.Cond_Branch, K.Macro, S.Pop1_pop1, S.Push0),
            Bge_Un = new OpCode("bge.un", 0x41, O.InlineBrTarget, F.Cond_Branch, K.Macro, S.Pop1_pop1, S.Push0),
            Bgt_Un = new OpCode("bgt.un", 0x42, O.InlineBrTarget, F.Cond_Branch, K.Macro, S.Pop1_pop1, S.Push0),
            Ble_Un = new OpCode("ble.un", 0x43, O.InlineBrTarget, F.Cond_Branch, K.Macro, S.Pop1_pop1, S.Push0),
            Blt_Un = new OpCode("blt.un", 0x44, O.InlineBrTarget, F.Cond_Branch, K.Macro, S.Pop1_pop1, S.Push0),
            Switch = new OpCode("switch", 0x45, O.InlineSwitch, F.Cond_Branch, K.Primitive, S.Popi, S.Push0),
            Ldind_I1 = new OpCode("ldind.i1", 0x46, O.InlineNone, F.Next, K.Primitive, S.Popi, S.Pushi),
            Ldind_U1 = new OpCode("ldind.u1", 0x47, O.InlineNone, F.Next, K.Primitive, S.Popi, S.Pushi),
            Ldind_I2 = new OpCode("ldind.i2", 0x48, O.InlineNone, F.Next, K.Primitive, S.Popi, S.Pushi),
            Ldind_U2 = new OpCode("ldind.u2", 0x49, O.InlineNone, F.Next, K.Primitive, S.Popi, S.Pushi),
            Ldind_I4 = new OpCode("ldind.i4", 0x4A, O.InlineNone, F.Next, K.Primitive, S.Popi, S.Pushi),
            Ldind_U4 = new OpCode("ldind.u4", 0x4B, O.InlineNone, F.Next, K.Primitive, S.Popi, S.Pushi),
            Ldind_I8 = new OpCode("ldind.i8", 0x4C, O.InlineNone, F.Next, K.Primitive, S.Popi, S.Pushi8),
            Ldind_I = new OpCode("ldind.i", 0x4D, O.InlineNone, F.Next, K.Primitive, S.Popi, S.Pushi),
            Ldind_R4 = new OpCode("ldind.r4", 0x4E, O.InlineNone, F.Next, K.Primitive, S.Popi, S.Pushr4),
            Ldind_R8 = new OpCode("ldind.r8", 0x4F, O.InlineNone, F.Next, K.Primitive, S.Popi, S.Pushr8),
            Ldind_Ref = new OpCode("ldind.ref", 0x50, O.InlineNone, F.Next, K.Primitive, S.Popi, S.Pushref),
            Stind_Ref = new OpCode("stind.ref", 0x51, O.InlineNone, F.Next, K.Primitive, S.Popi_popi, S.Push0),
            Stind_I1 = new OpCode("stind.i1", 0x52, O.InlineNone, F.Next, K.Primitive, S.Popi_popi, S.Push0),
            Stind_I2 = new OpCode("stind.i2", 0x53, O.InlineNone, F.Next, K.Primitive, S.Popi_popi, S.Push0),
            Stind_I4 = new OpCode("stind.i4", 0x54, O.InlineNone, F.Next, K.Primitive, S.Popi_popi, S.Push0),
            Stind_I8 = new OpCode("stind.i8", 0x55, O.InlineNone, F.Next, K.Primitive, S.Popi_popi8, S.Push0),
            Stind_R4 = new OpCode("stind.r4", 0x56, O.InlineNone, F.Next, K.Primitive, S.Popi_popr4, S.Push0),
            Stind_R8 = new OpCode("stind.r8", 0x57, O.InlineNone, F.Next, K.Primitive, S.Popi_popr8, S.Push0),
            Add = new OpCode("add", 0x58, O.InlineNone, F.Next, K.Primitive, S.Pop1_pop1, S.Push1),
            Sub = new OpCode("sub", 0x59, O.InlineNone, F.Next, K.Primitive, S.Pop1_pop1, S.Push1),
            Mul = new OpCode("mul", 0x5A, O.InlineNone, F.Next, K.Primitive, S.Pop1_pop1, S.Push1),
            Div = new OpCode("div", 0x5B, O.InlineNone, F.Next, K.Primitive, S.Pop1_pop1, S.Push1),
            Div_Un = new OpCode("div.un", 0x5C, O.InlineNone, F.Next, K.Primitive, S.Pop1_pop1, S.Push1),
            Rem = new OpCode("rem", 0x5D, O.InlineNone, F.Next, K.Primitive, S.Pop1_pop1, S.Push1),
            Rem_Un = new OpCode("rem.un", 0x5E, O.InlineNone, F.Next, K.Primitive, S.Pop1_pop1, S.Push1),
            And = new OpCode("and", 0x5F, O.InlineNone, F.Next, K.Primitive, S.Pop1_pop1, S.Push1),
            Or = new OpCode("or", 0x60, O.InlineNone, F.Next, K.Primitive, S.Pop1_pop1, S.Push1),
            Xor = new OpCode("xor", 0x61, O.InlineNone, F.Next, K.Primitive, S.Pop1_pop1, S.Push1),
            Shl = new OpCode("shl", 0x62, O.InlineNone, F.Next, K.Primitive, S.Pop1_pop1, S.Push1),
            Shr = new OpCode("shr", 0x63, O.InlineNone, F.Next, K.Primitive, S.Pop1_pop1, S.Push1),
            Shr_Un = new OpCode("shr.un", 0x64, O.InlineNone, F.Next, K.Primitive, S.Pop1_pop1, S.Push1),
            Neg = new OpCode("neg", 0x65, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Push1),
            Not = new OpCode("not", 0x66, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Push1),
            Conv_I1 = new OpCode("conv.i1", 0x67, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Pushi),
            Conv_I2 = new OpCode("conv.i2", 0x68, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Pushi),
            Conv_I4 = new OpCode("conv.i4", 0x69, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Pushi),
            Conv_I8 = new OpCode("conv.i8", 0x6A, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Pushi8),
            Conv_R4 = new OpCode("conv.r4", 0x6B, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Pushr4),
            Conv_R8 = new OpCode("conv.r8", 0x6C, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Pushr8),
            Conv_U4 = new OpCode("conv.u4", 0x6D, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Pushi),
            Conv_U8 = new OpCode("conv.u8", 0x6E, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Pushi8),
            Callvirt = new OpCode("callvirt", 0x6F, O.InlineMethod, F.Call, K.Objmodel, S.Varpop, S.Varpush),
            Cpobj = new OpCode("cpobj", 0x70, O.InlineType, F.Next, K.Objmodel, S.Popi_popi, S.Push0),
            Ldobj = new OpCode("ldobj", 0x71, O.InlineType, F.Next, K.Objmodel, S.Popi, S.Push1),
            Ldstr = new OpCode("ldstr", 0x72, O.InlineString, F.Next, K.Objmodel, S.Pop0, S.Pushref),
            Newobj = new OpCode("newobj", 0x73, O.InlineMethod, F.Call, K.Objmodel, S.Varpop, S.Pushref),
            Castclass = new OpCode("castclass", 0x74, O.InlineType, F.Next, K.Objmodel, S.Popref, S.Pushref),
            Isinst = new OpCode("isinst", 0x75, O.InlineType, F.Next, K.Objmodel, S.Popref, S.Pushi),
            Conv_R_Un = new OpCode("conv.r.un", 0x76, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Pushr8),
            Unbox = new OpCode("unbox", 0x79, O.InlineType, F.Next, K.Primitive, S.Popref, S.Pushi),
            Throw = new OpCode("throw", 0x7A, O.InlineNone, F.Throw, K.Objmodel, S.Popref, S.Push0),
            Ldfld = new OpCode("ldfld", 0x7B, O.InlineField, F.Next, K.Objmodel, S.Popref, S.Push1),
            Ldflda = new OpCode("ldflda", 0x7C, O.InlineField, F.Next, K.Objmodel, S.Popref, S.Pushi),
            Stfld = new OpCode("stfld", 0x7D, O.InlineField, F.Next, K.Objmodel, S.Popref_pop1, S.Push0),
            Ldsfld = new OpCode("ldsfld", 0x7E, O.InlineField, F.Next, K.Objmodel, S.Pop0, S.Push1),
            Ldsflda = new OpCode("ldsflda", 0x7F, O.InlineField, F.Next, K.Objmodel, S.Pop0, S.Pushi),
            Stsfld = new OpCode("stsfld", 0x80, O.InlineField, F.Next, K.Objmodel, S.Pop1, S.Push0),
            Stobj = new OpCode("stobj", 0x81, O.InlineType, F.Next, K.Primitive, S.Popi_pop1, S.Push0),
            Conv_Ovf_I1_Un = new OpCode("conv.ovf.i1.un", 0x82, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Pushi),
            Conv_Ovf_I2_Un = new OpCode("conv.ovf.i2.un", 0x83, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Pushi),
            Conv_Ovf_I4_Un = new OpCode("conv.ovf.i4.un", 0x84, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Pushi),
            Conv_Ovf_I8_Un = new OpCode("conv.ovf.i8.un", 0x85, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Pushi8),
            Conv_Ovf_U1_Un = new OpCode("conv.ovf.u1.un", 0x86, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Pushi),
            Conv_Ovf_U2_Un = new OpCode("conv.ovf.u2.un", 0x87, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Pushi),
            Conv_Ovf_U4_Un = new OpCode("conv.ovf.u4.un", 0x88, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Pushi),
            Conv_Ovf_U8_Un = new OpCode("conv.ovf.u8.un", 0x89, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Pushi8),
            Conv_Ovf_I_Un = new OpCode("conv.ovf.i.un", 0x8A, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Pushi),
            Conv_Ovf_U_Un = new OpCode("conv.ovf.u.un", 0x8B, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Pushi),
            Box = new OpCode("box", 0x8C, O.InlineType, F.Next, K.Primitive, S.Pop1, S.Pushref),
            Newarr = new OpCode("newarr", 0x8D, O.InlineType, F.Next, K.Objmodel, S.Popi, S.Pushref),
            Ldlen = new OpCode("ldlen", 0x8E, O.InlineNone, F.Next, K.Objmodel, S.Popref, S.Pushi),
            Ldelema = new OpCode("ldelema", 0x8F, O.InlineType, F.Next, K.Objmodel, S.Popref_popi, S.Pushi),
            Ldelem_I1 = new OpCode("ldelem.i1", 0x90, O.InlineNone, F.Next, K.Objmodel, S.Popref_popi, S.Pushi),
            Ldelem_U1 = new OpCode("ldelem.u1", 0x91, O.InlineNone, F.Next, K.Objmodel, S.Popref_popi, S.Pushi),
            Ldelem_I2 = new OpCode("ldelem.i2", 0x92, O.InlineNone, F.Next, K.Objmodel, S.Popref_popi, S.Pushi),
            Ldelem_U2 = new OpCode("ldelem.u2", 0x93, O.InlineNone, F.Next, K.Objmodel, S.Popref_popi, S.Pushi),
            Ldelem_I4 = new OpCode("ldelem.i4", 0x94, O.InlineNone, F.Next, K.Objmodel, S.Popref_popi, S.Pushi),
            Ldelem_U4 = new OpCode("ldelem.u4", 0x95, O.InlineNone, F.Next, K.Objmodel, S.Popref_popi, S.Pushi),
            Ldelem_I8 = new OpCode("ldelem.i8", 0x96, O.InlineNone, F.Next, K.Objmodel, S.Popref_popi, S.Pushi8),
            Ldelem_I = new OpCode("ldelem.i", 0x97, O.InlineNone, F.Next, K.Objmodel, S.Popref_popi, S.Pushi),
            Ldelem_R4 = new OpCode("ldelem.r4", 0x98, O.InlineNone, F.Next, K.Objmodel, S.Popref_popi, S.Pushr4),
            Ldelem_R8 = new OpCode("ldelem.r8", 0x99, O.InlineNone, F.Next, K.Objmodel, S.Popref_popi, S.Pushr8),
            Ldelem_Ref = new OpCode("ldelem.ref", 0x9A, O.InlineNone, F.Next, K.Objmodel, S.Popref_popi, S.Pushref),
            Stelem_I = new OpCode("stelem.i", 0x9B, O.InlineNone, F.Next, K.Objmodel, S.Popref_popi_popi, S.Push0),
            Stelem_I1 = new OpCode("stelem.i1", 0x9C, O.InlineNone, F.Next, K.Objmodel, S.Popref_popi_popi, S.Push0),
            Stelem_I2 = new OpCode("stelem.i2", 0x9D, O.InlineNone, F.Next, K.Objmodel, S.Popref_popi_popi, S.Push0),
            Stelem_I4 = new OpCode("stelem.i4", 0x9E, O.InlineNone, F.Next, K.Objmodel, S.Popref_popi_popi, S.Push0),
            Stelem_I8 = new OpCode("stelem.i8", 0x9F, O.InlineNone, F.Next, K.Objmodel, S.Popref_popi_popi8, S.Push0),
            Stelem_R4 = new OpCode("stelem.r4", 0xA0, O.InlineNone, F.Next, K.Objmodel, S.Popref_popi_popr4, S.Push0),
            Stelem_R8 = new OpCode("stelem.r8", 0xA1, O.InlineNone, F.Next, K.Objmodel, S.Popref_popi_popr8, S.Push0),
            Stelem_Ref =
                new OpCode("stelem.ref", 0xA2, O.InlineNone, F.Next, K.Objmodel, S.Popref_popi_popref, S.Push0),
            Ldelem = new OpCode("ldelem", 0xA3, O.InlineType, F.Next, K.Objmodel, S.Popref_popi, S.Push1),
            Stelem = new OpCode("stelem", 0xA4, O.InlineType, F.Next, K.Objmodel, S.Popref_popi_pop1, S.Push0),
            Unbox_Any = new OpCode("unbox.any", 0xA5, O.InlineType, F.Next, K.Objmodel, S.Popref, S.Push1),
            Conv_Ovf_I1 = new OpCode("conv.ovf.i1", 0xB3, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Pushi),
            Conv_Ovf_U1 = new OpCode("conv.ovf.u1", 0xB4, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Pushi),
            Conv_Ovf_I2 = new OpCode("conv.ovf.i2", 0xB5, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Pushi),
            Conv_Ovf_U2 = new OpCode("conv.ovf.u2", 0xB6, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Pushi),
            Conv_Ovf_I4 = new OpCode("conv.ovf.i4", 0xB7, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Pushi),
            Conv_Ovf_U4 = new OpCode("conv.ovf.u4", 0xB8, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Pushi),
            Conv_Ovf_I8 = new OpCode("conv.ovf.i8", 0xB9, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Pushi8),
            Conv_Ovf_U8 = new OpCode("conv.ovf.u8", 0xBA, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Pushi8),
            Refanyval = new OpCode("refanyval", 0xC2, O.InlineType, F.Next, K.Primitive, S.Pop1, S.Pushi),
            Ckfinite = new OpCode("ckfinite", 0xC3, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Pushr8),
            Mkrefany = new OpCode("mkrefany", 0xC6, O.InlineType, F.Next, K.Primitive, S.Popi, S.Push1),
            Ldtoken = new OpCode("ldtoken", 0xD0, O.InlineTok, F.Next, K.Primitive, S.Pop0, S.Pushi),
            Conv_U2 = new OpCode("conv.u2", 0xD1, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Pushi),
            Conv_U1 = new OpCode("conv.u1", 0xD2, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Pushi),
            Conv_I = new OpCode("conv.i", 0xD3, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Pushi),
            Conv_Ovf_I = new OpCode("conv.ovf.i", 0xD4, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Pushi),
            Conv_Ovf_U = new OpCode("conv.ovf.u", 0xD5, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Pushi),
            Add_Ovf = new OpCode("add.ovf", 0xD6, O.InlineNone, F.Next, K.Primitive, S.Pop1_pop1, S.Push1),
            Add_Ovf_Un = new OpCode("add.ovf.un", 0xD7, O.InlineNone, F.Next, K.Primitive, S.Pop1_pop1, S.Push1),
            Mul_Ovf = new OpCode("mul.ovf", 0xD8, O.InlineNone, F.Next, K.Primitive, S.Pop1_pop1, S.Push1),
            Mul_Ovf_Un = new OpCode("mul.ovf.un", 0xD9, O.InlineNone, F.Next, K.Primitive, S.Pop1_pop1, S.Push1),
            Sub_Ovf = new OpCode("sub.ovf", 0xDA, O.InlineNone, F.Next, K.Primitive, S.Pop1_pop1, S.Push1),
            Sub_Ovf_Un = new OpCode("sub.ovf.un", 0xDB, O.InlineNone, F.Next, K.Primitive, S.Pop1_pop1, S.Push1),
            Endfinally = new OpCode("endfinally", 0xDC, O.InlineNone, F.Return, K.Primitive, S.Pop0, S.Push0),
            Leave = new OpCode("leave", 0xDD, O.InlineBrTarget, F.Branch, K.Primitive, S.Pop0, S.Push0),
            Leave_S = new OpCode("leave.s", 0xDE, O.ShortInlineBrTarget, F.Branch, K.Primitive, S.Pop0, S.Push0),
            Stind_I = new OpCode("stind.i", 0xDF, O.InlineNone, F.Next, K.Primitive, S.Popi_popi, S.Push0),
            Conv_U = new OpCode("conv.u", 0xE0, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Pushi),
            Prefix7 = new OpCode("prefix7", 0xF8, O.InlineNone, F.Meta, K.Nternal, S.Pop0, S.Push0),
            Prefix6 = new OpCode("prefix6", 0xF9, O.InlineNone, F.Meta, K.Nternal, S.Pop0, S.Push0),
            Prefix5 = new OpCode("prefix5", 0xFA, O.InlineNone, F.Meta, K.Nternal, S.Pop0, S.Push0),
            Prefix4 = new OpCode("prefix4", 0xFB, O.InlineNone, F.Meta, K.Nternal, S.Pop0, S.Push0),
            Prefix3 = new OpCode("prefix3", 0xFC, O.InlineNone, F.Meta, K.Nternal, S.Pop0, S.Push0),
            Prefix2 = new OpCode("prefix2", 0xFD, O.InlineNone, F.Meta, K.Nternal, S.Pop0, S.Push0),
            Prefix1 = new OpCode("prefix1", 0xFE, O.InlineNone, F.Meta, K.Nternal, S.Pop0, S.Push0),
            Prefixref = new OpCode("prefixref", 0xFF, O.InlineNone, F.Meta, K.Nternal, S.Pop0, S.Push0),
            Arglist = new OpCode("arglist", 0xFE00, O.InlineNone, F.Next, K.Primitive, S.Pop0, S.Pushi),
            Ceq = new OpCode("ceq", 0xFE01, O.InlineNone, F.Next, K.Primitive, S.Pop1_pop1, S.Pushi),
            Cgt = new OpCode("cgt", 0xFE02, O.InlineNone, F.Next, K.Primitive, S.Pop1_pop1, S.Pushi),
            Cgt_Un = new OpCode("cgt.un", 0xFE03, O.InlineNone, F.Next, K.Primitive, S.Pop1_pop1, S.Pushi),
            Clt = new OpCode("clt", 0xFE04, O.InlineNone, F.Next, K.Primitive, S.Pop1_pop1, S.Pushi),
            Clt_Un = new OpCode("clt.un", 0xFE05, O.InlineNone, F.Next, K.Primitive, S.Pop1_pop1, S.Pushi),
            Ldftn = new OpCode("ldftn", 0xFE06, O.InlineMethod, F.Next, K.Primitive, S.Pop0, S.Pushi),
            Ldvirtftn = new OpCode("ldvirtftn", 0xFE07, O.InlineMethod, F.Next, K.Primitive, S.Popref, S.Pushi),
            Ldarg = new OpCode("ldarg", 0xFE09, O.InlineVar, F.Next, K.Primitive, S.Pop0, S.Push1),
            Ldarga = new OpCode("ldarga", 0xFE0A, O.InlineVar, F.Next, K.Primitive, S.Pop0, S.Pushi),
            Starg = new OpCode("starg", 0xFE0B, O.InlineVar, F.Next, K.Primitive, S.Pop1, S.Push0),
            Ldloc = new OpCode("ldloc", 0xFE0C, O.InlineVar, F.Next, K.Primitive, S.Pop0, S.Push1),
            Ldloca = new OpCode("ldloca", 0xFE0D, O.InlineVar, F.Next, K.Primitive, S.Pop0, S.Pushi),
            Stloc = new OpCode("stloc", 0xFE0E, O.InlineVar, F.Next, K.Primitive, S.Pop1, S.Push0),
            Localloc = new OpCode("localloc", 0xFE0F, O.InlineNone, F.Next, K.Primitive, S.Popi, S.Pushi),
            Endfilter = new OpCode("endfilter", 0xFE11, O.InlineNone, F.Return, K.Primitive, S.Popi, S.Push0),
            Unaligned = new OpCode("unaligned.", 0xFE12, O.ShortInlineI, F.Meta, K.Prefix, S.Pop0, S.Push0),
            Volatile = new OpCode("volatile.", 0xFE13, O.InlineNone, F.Meta, K.Prefix, S.Pop0, S.Push0),
            Tailcall = new OpCode("tail.", 0xFE14, O.InlineNone, F.Meta, K.Prefix, S.Pop0, S.Push0),
            Initobj = new OpCode("initobj", 0xFE15, O.InlineType, F.Next, K.Objmodel, S.Popi, S.Push0),
            Constrained = new OpCode("constrained.", 0xFE16, O.InlineType, F.Meta, K.Prefix, S.Pop0, S.Push0),
            Cpblk = new OpCode("cpblk", 0xFE17, O.InlineNone, F.Next, K.Primitive, S.Popi_popi_popi, S.Push0),
            Initblk = new OpCode("initblk", 0xFE18, O.InlineNone, F.Next, K.Primitive, S.Popi_popi_popi, S.Push0),
            Rethrow = new OpCode("rethrow", 0xFE1A, O.InlineNone, F.Throw, K.Objmodel, S.Pop0, S.Push0),
            Sizeof = new OpCode("sizeof", 0xFE1C, O.InlineType, F.Next, K.Primitive, S.Pop0, S.Pushi),
            Refanytype = new OpCode("refanytype", 0xFE1D, O.InlineNone, F.Next, K.Primitive, S.Pop1, S.Pushi),
            Readonly = new OpCode("readonly.", 0xFE1E, O.InlineNone, F.Meta, K.Prefix, S.Pop0, S.Push0);
    }
}
