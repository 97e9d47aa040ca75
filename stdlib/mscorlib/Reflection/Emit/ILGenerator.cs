using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace System.Reflection.Emit
{
    [Serializable]
    public struct Label
    {
        internal readonly int Index;

        internal Label(int index) { Index = index; }

        public bool Equals(Label obj) => Index == obj.Index;
        public override bool Equals(object obj) => obj is Label && Equals((Label)obj);
        public override int GetHashCode() => Index;

        public static bool operator ==(Label a, Label b) => a.Index == b.Index;
        public static bool operator !=(Label a, Label b) => a.Index != b.Index;
    }

    public sealed class LocalBuilder : LocalVariableInfo
    {
        internal readonly ILGenerator Owner;

        internal LocalBuilder(ILGenerator owner, Type type, int index, bool pinned) : base(type, index, pinned)
        {
            Owner = owner;
        }

        /// <summary>The name is only for debug symbols, which are not written.</summary>
        public void SetLocalSymInfo(string name) { }
    }

    /// <summary>The operand of a <c>calli</c>.</summary>
    internal sealed class CallSite
    {
        public const int HasThis = 0x20;

        /// <summary>The first byte of the signature.</summary>
        public int Header;
        public Type Result;
        public Type[] Parameters;
    }

    /// <summary>Collects a method's code. Its tokens are filled in when it is known where the code is going.</summary>
    public class ILGenerator
    {
        const int FatHeader = 0x3003, MoreSections = 0x08, InitLocals = 0x10, FatClauses = 0x41, ClauseSize = 24;

        struct Jump
        {
            public int At, Size, From;
            public Label Target;
        }

        sealed class Clause
        {
            public ExceptionHandlingClauseOptions Kind;
            public int TryStart, TryEnd, FilterStart, Start, End;
            public Type Caught;
        }

        sealed class Block
        {
            public int Start;
            public Label Exit;
            public readonly List<Clause> Handlers = new List<Clause>();
        }

        readonly Blob code = new Blob();
        readonly List<int> labels = new List<int>();
        readonly List<Jump> jumps = new List<Jump>();
        readonly List<KeyValuePair<int, object>> operands = new List<KeyValuePair<int, object>>();
        readonly List<Clause> clauses = new List<Clause>();
        readonly List<Block> open = new List<Block>();

        // No stack gets deeper than the number of instructions that push, and a caught exception.
        int pushes = 1;

        internal readonly List<LocalBuilder> Locals = new List<LocalBuilder>();

        internal ILGenerator() { }

        public virtual int ILOffset => code.Length;

        public virtual void Emit(OpCode opcode)
        {
            if (opcode.Size == 2) code.Byte(opcode.Value >> 8);
            code.Byte(opcode.Value);
            if (opcode.StackBehaviourPush != StackBehaviour.Push0) pushes++;
        }

        // The opcode decides the operand's size, so a number of any type will do.
        public virtual void Emit(OpCode opcode, byte arg) => Emit(opcode, (long)arg);
        public void Emit(OpCode opcode, sbyte arg) => Emit(opcode, (long)arg);
        public virtual void Emit(OpCode opcode, short arg) => Emit(opcode, (long)arg);
        public virtual void Emit(OpCode opcode, int arg) => Emit(opcode, (long)arg);
        public virtual void Emit(OpCode opcode, float arg) => Emit(opcode, (long)Intrinsics.SingleToBits(arg));
        public virtual void Emit(OpCode opcode, double arg) => Emit(opcode, Intrinsics.DoubleToBits(arg));

        public virtual void Emit(OpCode opcode, long arg)
        {
            Emit(opcode);
            code.Integer(arg, OperandSize(opcode));
        }

        static int OperandSize(OpCode opcode)
        {
            switch (opcode.OperandType)
            {
                case OperandType.InlineNone: return 0;
                case OperandType.InlineVar: return 2;
                case OperandType.InlineI8: case OperandType.InlineR: return 8;
                default: return OpCodes.TakesSingleByteArgument(opcode) ? 1 : 4;
            }
        }

        public virtual void Emit(OpCode opcode, string str) => EmitToken(opcode, Unfinished.Required(str, nameof(str)));

        public virtual void Emit(OpCode opcode, FieldInfo field) =>
            EmitToken(opcode, Unfinished.Required(field, nameof(field)));

        public virtual void Emit(OpCode opcode, MethodInfo meth) =>
            EmitToken(opcode, Unfinished.Required(meth, nameof(meth)));

        public virtual void Emit(OpCode opcode, ConstructorInfo con) =>
            EmitToken(opcode, Unfinished.Required(con, nameof(con)));

        public virtual void Emit(OpCode opcode, Type cls)
        {
            // Only ldtoken can mean a generic type itself; elsewhere it is instantiated over its own parameters.
            bool meansInstance = Unfinished.Required(cls, nameof(cls)).IsGenericTypeDefinition
                && opcode != OpCodes.Ldtoken;
            EmitToken(opcode, meansInstance ? ComposedType.Instance(cls, cls.GetGenericArguments()) : cls);
        }

        void EmitToken(OpCode opcode, object operand)
        {
            Emit(opcode);
            operands.Add(new KeyValuePair<int, object>(code.Length, operand));
            code.Integer(0, 4);
        }

        public virtual void EmitCall(OpCode opcode, MethodInfo methodInfo, Type[] optionalParameterTypes)
        {
            RefuseVarArgs(optionalParameterTypes);
            Emit(opcode, methodInfo);
        }

        public virtual void EmitCalli(OpCode opcode, CallingConventions callingConvention, Type returnType,
            Type[] parameterTypes, Type[] optionalParameterTypes)
        {
            RefuseVarArgs(optionalParameterTypes);
            EmitToken(opcode,
                new CallSite { Header = (int)callingConvention & CallSite.HasThis, Result = returnType ?? typeof(void),
                Parameters = Unfinished.Copy(parameterTypes) });
        }

        public virtual void EmitCalli(OpCode opcode, CallingConvention unmanagedCallConv, Type returnType,
            Type[] parameterTypes)
        {
            int header = unmanagedCallConv == CallingConvention.Winapi ? 1 : (int)unmanagedCallConv - 1;
            EmitToken(opcode,
                new CallSite { Header = header, Result = returnType ?? typeof(void),
                Parameters = Unfinished.Copy(parameterTypes) });
        }

        static void RefuseVarArgs(Type[] optional)
        {
            if (optional != null && optional.Length > 0)
                throw new NotSupportedException("Emitted code cannot pass variable arguments.");
        }

        public virtual LocalBuilder DeclareLocal(Type localType) => DeclareLocal(localType, false);

        public virtual LocalBuilder DeclareLocal(Type localType, bool pinned)
        {
            Locals.Add(new LocalBuilder(this, Unfinished.Required(localType, nameof(localType)), Locals.Count, pinned));
            return Locals[Locals.Count - 1];
        }

        public virtual void Emit(OpCode opcode, LocalBuilder local)
        {
            if (Unfinished.Required(local, nameof(local)).Owner != this)
                throw new ArgumentException("Local passed in does not belong to this ILGenerator.", nameof(local));
            if (local.LocalIndex > byte.MaxValue && OpCodes.TakesSingleByteArgument(opcode))
                throw new InvalidOperationException(
                    "Opcodes using a short-form index cannot address a local position over 255.");
            Emit(opcode, local.LocalIndex);
        }

        public virtual Label DefineLabel()
        {
            labels.Add(-1);
            return new Label(labels.Count - 1);
        }

        public virtual void MarkLabel(Label loc)
        {
            if ((uint)loc.Index >= (uint)labels.Count) throw new ArgumentException("Invalid Label.");
            if (labels[loc.Index] >= 0) throw new ArgumentException("Label multiply defined.");
            labels[loc.Index] = code.Length;
        }

        public virtual void Emit(OpCode opcode, Label label)
        {
            Emit(opcode, 0);
            jumps.Add(new Jump { At = code.Length - OperandSize(opcode), Size = OperandSize(opcode), From = code.Length,
                Target = label });
        }

        public virtual void Emit(OpCode opcode, Label[] labels)
        {
            Emit(opcode, Unfinished.Required(labels, nameof(labels)).Length);
            int end = code.Length + 4 * labels.Length;
            foreach (Label label in labels)
            {
                jumps.Add(new Jump { At = code.Length, Size = 4, From = end, Target = label });
                code.Integer(0, 4);
            }
        }

        public virtual Label BeginExceptionBlock()
        {
            open.Add(new Block { Start = code.Length, Exit = DefineLabel() });
            return Innermost.Exit;
        }

        Block Innermost
        {
            get
            {
                if (open.Count == 0) throw new NotSupportedException("Not currently in an exception block.");
                return open[open.Count - 1];
            }
        }

        Clause Current => Innermost.Handlers.Count == 0 ? null : Innermost.Handlers[Innermost.Handlers.Count - 1];

        public virtual void BeginExceptFilterBlock() => BeginHandler(ExceptionHandlingClauseOptions.Filter);
        public virtual void BeginFinallyBlock() => BeginHandler(ExceptionHandlingClauseOptions.Finally);
        public virtual void BeginFaultBlock() => BeginHandler(ExceptionHandlingClauseOptions.Fault);

        public virtual void BeginCatchBlock(Type exceptionType)
        {
            Clause filter = Current;
            if (filter == null || filter.Kind != ExceptionHandlingClauseOptions.Filter
                || filter.Start != filter.FilterStart)
            {
                Unfinished.Required(exceptionType, nameof(exceptionType));
                BeginHandler(ExceptionHandlingClauseOptions.Clause).Caught = exceptionType;
                return;
            }
            if (exceptionType != null)
                throw new ArgumentException("Should not specify exception type for catch clause for filter block.");
            Emit(OpCodes.Endfilter);
            filter.Start = code.Length;
        }

        /// <summary>Catches protect the body alone; a finally or fault protects the handlers before it too.</summary>
        Clause BeginHandler(ExceptionHandlingClauseOptions kind)
        {
            EndPart();
            Block block = Innermost;
            bool catches = kind <= ExceptionHandlingClauseOptions.Filter && block.Handlers.Count > 0;
            int here = code.Length;
            block.Handlers.Add(new Clause { Kind = kind, TryStart = block.Start,
                TryEnd = catches ? block.Handlers[0].TryEnd : here, FilterStart = here, Start = here });
            return Current;
        }

        void EndPart()
        {
            Clause handler = Current;
            if (handler != null && handler.Kind >= ExceptionHandlingClauseOptions.Finally) Emit(OpCodes.Endfinally);
            else Emit(OpCodes.Leave, Innermost.Exit);
            if (handler != null) handler.End = code.Length;
        }

        public virtual void EndExceptionBlock()
        {
            if (Current == null) throw new InvalidOperationException("Incorrect code generation for exception block.");
            EndPart();
            clauses.AddRange(Innermost.Handlers);
            MarkLabel(Innermost.Exit);
            open.RemoveAt(open.Count - 1);
        }

        // Scopes and namespaces are only for debug symbols, which are not written.
        public virtual void BeginScope() { }
        public virtual void EndScope() { }
        public virtual void UsingNamespace(string usingNamespace) { }

        public virtual void ThrowException(Type excType)
        {
            ConstructorInfo constructor = Unfinished.Required(excType, nameof(excType)).GetConstructor(Type.EmptyTypes);
            if (constructor == null || !typeof(Exception).IsAssignableFrom(excType))
                throw new ArgumentException("The type must be an exception with a default constructor.");
            Emit(OpCodes.Newobj, constructor);
            Emit(OpCodes.Throw);
        }

        public virtual void EmitWriteLine(string value)
        {
            Emit(OpCodes.Ldstr, value);
            EmitWriteLine(typeof(string));
        }

        public virtual void EmitWriteLine(LocalBuilder localBuilder)
        {
            Emit(OpCodes.Ldloc, localBuilder);
            EmitWriteLine(localBuilder.LocalType);
        }

        public virtual void EmitWriteLine(FieldInfo fld)
        {
            if (!Unfinished.Required(fld, nameof(fld)).IsStatic) Emit(OpCodes.Ldarg_0);
            Emit(fld.IsStatic ? OpCodes.Ldsfld : OpCodes.Ldfld, fld);
            EmitWriteLine(fld.FieldType);
        }

        void EmitWriteLine(Type type)
        {
            MethodInfo write = typeof(Console).GetMethod(nameof(Console.WriteLine), new[] { type });
            if (type.IsValueType && write.GetParameters()[0].ParameterType != type)
            {
                Emit(OpCodes.Box, type);
                write = typeof(Console).GetMethod(nameof(Console.WriteLine), new[] { typeof(object) });
            }
            Emit(OpCodes.Call, write);
        }

        /// <summary>The body with a fat header (ECMA-335 II.25.4).</summary>
        internal byte[] Encode(Converter<object, int> tokenOf, int localsToken, bool initLocals)
        {
            if (open.Count > 0)
                throw new ArgumentException("The IL Generator cannot be used while there are unclosed exceptions.");
            foreach (KeyValuePair<int, object> operand in operands) code.Patch(operand.Key, tokenOf(operand.Value), 4);
            foreach (Jump jump in jumps)
            {
                if ((uint)jump.Target.Index >= (uint)labels.Count || labels[jump.Target.Index] < 0)
                    throw new ArgumentException("Bad label content in ILGenerator.");
                int distance = labels[jump.Target.Index] - jump.From;
                if (jump.Size == 1 && distance != (sbyte)distance)
                    throw new NotSupportedException("Illegal one-byte branch at position: " + jump.At
                        + ". Requested branch was: " + distance + ".");
                code.Patch(jump.At, distance, jump.Size);
            }

            var body = new Blob().Integer(
                FatHeader | (clauses.Count > 0 ? MoreSections : 0) | (initLocals ? InitLocals : 0), 2);
            body.Integer(Math.Min(pushes, ushort.MaxValue), 2).Integer(code.Length, 4).Integer(localsToken,
                4).Bytes(code.ToArray());
            if (clauses.Count > 0)
                body.Integer(0, -body.Length & 3).Byte(FatClauses).Integer(4 + ClauseSize * clauses.Count, 3);
            foreach (Clause clause in clauses)
            {
                body.Integer((int)clause.Kind, 4).Integer(clause.TryStart, 4).Integer(clause.TryEnd - clause.TryStart,
                    4);
                body.Integer(clause.Start, 4).Integer(clause.End - clause.Start,
                    4).Integer(clause.Caught != null ? tokenOf(clause.Caught) : clause.FilterStart, 4);
            }
            return body.ToArray();
        }
    }
}
